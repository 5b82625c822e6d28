#pragma once

#include "tests/bench/keyspace.h"
#include "tests/bench/window_timing.h"
#include "ui/monitor/locks_pane.h"
#include "ui/monitor/monitor_view.h"
#include "ui/monitor/source/lock_source.h"
#include "ui/monitor/table/lock_model.h"
#include "ui/monitor/table/lock_table.h"
#include "ui/shell/main_window.h"
#include "ui/shell/monitor_page.h"

namespace lockscope {

inline double residentMb() {
    return test::memoryMb(QCoreApplication::applicationPid(), "VmRSS");
}

inline std::string tokenOf(std::uint64_t number) {
    return QString("9f1c2ab04e7d4c1f%1").arg(number, 16, 16, QChar('0')).toStdString();
}

/// The main window, with one thing open at a time.
class Desk : public ui::MainWindow {
public:
    Desk() {
        setWindowState(Qt::WindowNoState);
        resize(1360, 820);
        show();
    }

    ui::MonitorView& view() const { return *monitors().currentView(); }
    ui::LockTable& table() const { return view().pane().table(); }
    void closeView() const { monitors().closePlace(QString(monitors().currentId())); }

    void awaitRows() const {
        PaintWatch(table().viewport(), [this] { return table().locks().rowCount() > 0; }).wait();
    }
    void awaitList(int expected) const {
        const ui::LockSource& source = view().source();
        runUntil([&] { return source.status().phase == monitor::Status::Phase::Ready && !source.locks().busy(); });
        if (const int rows = table().locks().rowCount(); rows != expected) {
            qFatal("The window lists %d locks, not %d", rows, expected);
        }
    }
};

inline double msFor(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return elapsedMs(timer);
}

} // namespace lockscope
