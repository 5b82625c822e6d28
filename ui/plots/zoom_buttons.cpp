#include "ui/plots/zoom_buttons.h"

#include "ui/common/widgets.h"
#include "ui/plots/time_axis.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace lockscope::ui {

QWidget* zoomButtons(TimeAxis* axis, const std::function<double()>& anchor) {
    auto* box = new QWidget;
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto add = [&](const QString& iconName, const QString& name, const std::function<void()>& action) {
        QToolButton* button = iconButton(iconName, name);
        button->setObjectName(iconName);
        row->addWidget(button);
        QObject::connect(button, &QToolButton::clicked, axis, action);
    };
    const auto zoom = [axis, anchor](double factor) {
        axis->zoom(factor, axis->view().contains(anchor()) ? anchor() : axis->view().middle());
    };
    add("zoom-in", QObject::tr("Zoom in (+)"), [zoom] { zoom(3); });
    add("zoom-out", QObject::tr("Zoom out (−)"), [zoom] { zoom(1.0 / 3); });
    add("zoom-all", QObject::tr("Show the whole run (0)"), [axis] { axis->showAll(); });
    return box;
}

} // namespace lockscope::ui
