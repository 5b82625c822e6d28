#include "core/base/duration.h"
#include "tests/support/test.h"
#include "ui/common/widgets.h"

#include <QTextBoundaryFinder>

using namespace lockscope;

class CommonTextTest : public QObject {
    Q_OBJECT

    /// The pieces that a label could put on lines of their own.
    static QStringList piecesOf(const QString& text) {
        const QString shown = ui::Label(text).QLabel::text();
        QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, shown);
        QStringList pieces;
        for (qsizetype from = 0; breaks.toNextBoundary() >= 0; from = breaks.position()) {
            pieces.append(shown.mid(from, breaks.position() - from).simplified());
        }
        return pieces;
    }

private slots:
    void aDurationNeverWrapsBeforeItsUnit() {
        for (const Duration duration : QList<Duration>{250us, 10ms, 1500ms, 6min, 3h, 72h}) {
            const QString words = describeDuration(duration);
            QCOMPARE(piecesOf("held ≥ " + words + " or so"), QStringList({"held", "≥ " + words, "or", "so"}));
        }
        QCOMPARE(piecesOf("3 holders"), QStringList({"3", "holders"}));
    }

    void aBannerKeepsItsSelectionWhileItCounts() {
        ui::Banner banner;
        banner.showMessage(ui::Tone::Muted, "Held for 9 s now.");
        auto* label = banner.findChild<ui::Label*>();
        label->setSelection(5, 7);
        banner.showMessage(ui::Tone::Muted, "Held for 10 s now.");
        QCOMPARE(label->selectedText().simplified(), "for 10 s");
    }

    void chineseSentencesHaveNoSpaceBetween() {
        QCOMPARE(ui::Label("没有过期时间。 已持有 6 min。 Done. Next.").text(),
                 "没有过期时间。已持有 6 min。Done. Next.");
    }
};

LOCKSCOPE_TEST(CommonTextTest)
#include "common_text_test.moc"
