#pragma once

#include <QObject>

class QDBusVariant;

namespace lockscope::ui {

/// Whether the desktop is dark. Create it before changing the application's palette.
/// Qt 6.4 does not know GNOME's setting, so the desktop portal is asked as well.
class SystemAppearance : public QObject {
    Q_OBJECT
public:
    explicit SystemAppearance(QObject* parent);
    bool dark() const { return m_dark; }

signals:
    void changed();

private slots:
    void readSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    bool m_darkPalette;
    bool m_dark;
};

} // namespace lockscope::ui
