#include "ui/common/splitter.h"

#include "ui/common/settings.h"

#include <utility>

namespace lockscope::ui {

Splitter::Splitter(QString setting, Qt::Orientation orientation)
    : QSplitter(orientation), m_setting(std::move(setting)) {
    setChildrenCollapsible(false);
    connect(this, &QSplitter::splitterMoved, this, [this] { m_unsaved = saveState(); });
}

Splitter::~Splitter() {
    save();
}

void Splitter::showEvent(QShowEvent* event) {
    restoreState(settings().value(m_setting).toByteArray());
    QSplitter::showEvent(event);
}

void Splitter::hideEvent(QHideEvent* event) {
    save();
    QSplitter::hideEvent(event);
}

void Splitter::save() {
    if (!m_unsaved.isEmpty()) {
        settings().setValue(m_setting, std::exchange(m_unsaved, {}));
    }
}

} // namespace lockscope::ui
