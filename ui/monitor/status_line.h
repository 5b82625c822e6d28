#pragma once

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace lockscope::ui {

class Label;
class LiveSource;

/// How the list is kept up to date, what that costs the server, and how far a scan has come.
class StatusLine : public QWidget {
    Q_OBJECT
public:
    explicit StatusLine(LiveSource& source);

private:
    void refresh();
    void showFeed();
    void showNotes();

    LiveSource& m_source;
    Label* m_feed;
    Label* m_figures;
    Label* m_scan;
    QProgressBar* m_coverage;
    QPushButton* m_stop;
    QPushButton* m_notes;
};

} // namespace lockscope::ui
