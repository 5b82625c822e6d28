#include "ui/connections/saved_list.h"

#include "core/base/error.h"
#include "core/saved/keychain.h"
#include "ui/common/widgets.h"

#include <algorithm>

namespace lockscope::ui {

SavedList::SavedList(QWidget* window) : m_window(window) {
    reload();
}

void SavedList::reload() {
    try {
        m_problem.clear();
        m_all = saved::loadConnections();
    } catch (const InputError& error) {
        m_problem = error.message();
    }
    emit changed();
}

std::optional<saved::Connection> SavedList::find(const QString& id) const {
    const auto found = std::ranges::find(m_all, id, idOf);
    return found != m_all.end() ? std::optional(*found) : std::nullopt;
}

void SavedList::saveSelection(const QString& id, const QJsonObject& selection) {
    reload();
    if (std::optional connection = find(id)) {
        connection->monitor = selection;
        reportingErrors(m_window, tr("The patterns were not saved"), [&] { saved::saveConnection(*connection); });
    }
}

bool SavedList::remove(const QString& id) {
    const std::optional connection = find(id);
    const QString question = tr("Remove “%1”? The server is not touched.");
    if (connection &&
        confirm(m_window, tr("Remove the connection"), question.arg(connection->target.name), tr("Remove"))) {
        reportingErrors(m_window, tr("The connection was not removed"), [&] {
            saved::removeConnection(connection->target.name);
            if (connection->needsPassword) {
                saved::forgetPasswords(connection->target.name);
            }
        });
        reload();
    }
    return !find(id);
}

} // namespace lockscope::ui
