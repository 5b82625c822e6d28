#include "ui/common/system_appearance.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QDBusVariant>
#include <QGuiApplication>
#include <QPalette>

namespace lockscope::ui {
namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalSettings = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto schemeKey = "color-scheme";

bool isDarkPalette(const QPalette& palette) {
    return palette.window().color().lightness() < palette.windowText().color().lightness();
}

} // namespace

SystemAppearance::SystemAppearance(QObject* parent)
    : QObject(parent), m_darkPalette(isDarkPalette(QGuiApplication::palette())), m_dark(m_darkPalette) {
    // Asking with no bus would start one.
    if (!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect({}, portalPath, portalSettings, "SettingChanged", this,
                SLOT(readSetting(QString, QString, QDBusVariant)));
    QDBusMessage question = QDBusMessage::createMethodCall(portalService, portalPath, portalSettings, "Read");
    question << appearanceGroup << schemeKey;
    auto* answer = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
    connect(answer, &QDBusPendingCallWatcher::finished, this, [this, answer] {
        // Read wraps its value in two variants.
        if (const QDBusPendingReply<QDBusVariant> reply = *answer; reply.isValid()) {
            readSetting(appearanceGroup, schemeKey, reply.value().variant().value<QDBusVariant>());
        }
    });
}

void SystemAppearance::readSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == appearanceGroup && key == schemeKey) {
        constexpr uint noPreference = 0;
        constexpr uint preferDark = 1;
        const uint scheme = value.variant().toUInt();
        m_dark = scheme == noPreference ? m_darkPalette : scheme == preferDark;
        emit changed();
    }
}

} // namespace lockscope::ui
