#include "ui/common/theme.h"

#include "ui/common/style_sheet.h"
#include "ui/common/system_appearance.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QProxyStyle>
#include <array>

namespace lockscope::ui {
namespace {

constexpr Colours lightColours{
    .window = QColor(0xf4, 0xf5, 0xf7),
    .surface = QColor(0xff, 0xff, 0xff),
    .border = QColor(0xd5, 0xd9, 0xe0),
    .grid = QColor(0xea, 0xec, 0xf0),
    .text = QColor(0x1b, 0x21, 0x2c),
    .muted = QColor(0x5e, 0x68, 0x78),
    .accent = QColor(0x25, 0x63, 0xd4),
    .onAccent = QColor(0xff, 0xff, 0xff),
    .good = QColor(0x17, 0x7a, 0x45),
    .warning = QColor(0x9a, 0x5b, 0x00),
    .danger = QColor(0xc4, 0x2b, 0x33),
    .violet = QColor(0x7b, 0x4b, 0xd1),
    .teal = QColor(0x0b, 0x7c, 0x8a),
};

constexpr Colours darkColours{
    .window = QColor(0x15, 0x18, 0x1e),
    .surface = QColor(0x1c, 0x20, 0x28),
    .border = QColor(0x36, 0x3d, 0x4a),
    .grid = QColor(0x27, 0x2c, 0x36),
    .text = QColor(0xe3, 0xe7, 0xee),
    .muted = QColor(0x98, 0xa2, 0xb3),
    .accent = QColor(0x6c, 0xa2, 0xff),
    .onAccent = QColor(0x0d, 0x14, 0x22),
    .good = QColor(0x55, 0xc9, 0x8b),
    .warning = QColor(0xee, 0xb2, 0x4f),
    .danger = QColor(0xff, 0x7d, 0x80),
    .violet = QColor(0xb3, 0x92, 0xf5),
    .teal = QColor(0x4c, 0xc6, 0xd4),
};

/// Fusion, with controls that behave the same on every desktop.
class PlainStyle : public QProxyStyle {
public:
    PlainStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        switch (hint) {
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_ComboBox_Popup:
        case SH_EtchDisabledText:
        case SH_ItemView_ActivateItemOnSingleClick:
            return 0;
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        default:
            return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        if (which == SP_MessageBoxQuestion || which == SP_MessageBoxInformation) {
            return icon("info", Tone::Accent);
        }
        return which == SP_MessageBoxWarning ? icon("warning", Tone::Warning)
                                             : QProxyStyle::standardIcon(which, option, widget);
    }
};

QPalette paletteOf(const Theme& look) {
    const Colours& colours = look.colours();
    QPalette palette(colours.surface, colours.window);
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.surface);
    palette.setColor(QPalette::Mid, colours.border);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Link, colours.accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.muted);
    }
    return palette;
}

} // namespace

void Theme::apply(Appearance appearance) {
    m_appearance = appearance;
    if (m_system == nullptr) {
        m_system = new SystemAppearance(qApp);
        connect(m_system, &SystemAppearance::changed, this, &Theme::restyle);
        QCoreApplication::setAttribute(Qt::AA_UseStyleSheetPropagationInWidgetStyles);
        QApplication::setStyle(new PlainStyle);
    }
    restyle();
}

void Theme::restyle() {
    const bool dark = m_appearance == Appearance::System ? m_system->dark() : m_appearance == Appearance::Dark;
    if (dark == m_dark && !qApp->styleSheet().isEmpty()) {
        return;
    }
    m_dark = dark;
    QApplication::setPalette(paletteOf(*this));
    qApp->setStyleSheet(styleSheetOf(*this));
    emit changed();
}

const Colours& Theme::colours() const {
    return m_dark ? darkColours : lightColours;
}

QColor Theme::colour(Tone tone) const {
    const Colours& all = colours();
    return std::array{all.text, all.muted, all.accent, all.good, all.warning, all.danger}[size_t(tone)];
}

QColor Theme::tint(Tone tone) const {
    const float share = m_dark ? 0.16F : 0.10F;
    const auto mix = [share](float base, float wash) { return base + (wash - base) * share; };
    const QColor base = colours().surface;
    const QColor wash = colour(tone);
    return QColor::fromRgbF(mix(base.redF(), wash.redF()), mix(base.greenF(), wash.greenF()),
                            mix(base.blueF(), wash.blueF()));
}

QColor Theme::series(int index) const {
    const Colours& all = colours();
    const std::array cycle{all.accent, all.warning, all.teal, all.violet, all.good, all.danger};
    return cycle[size_t(index) % cycle.size()];
}

Theme& theme() {
    static Theme instance;
    return instance;
}

QFont monoFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(scaledFont(0.95).pointSizeF());
    return font;
}

QFont scaledFont(double factor, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

} // namespace lockscope::ui
