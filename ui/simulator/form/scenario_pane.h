#pragma once

#include <QWidget>

class QMenu;

namespace lockscope::ui {

class ScenarioDocument;
class ScenarioEditor;

/// A scenario's editor, under its file's name and the ways to open and save one. Its actions() belong in the File menu.
class ScenarioPane : public QWidget {
    Q_OBJECT
public:
    explicit ScenarioPane(QWidget* parent);

    ScenarioEditor* editor() const { return m_editor; }
    ScenarioDocument* document() const { return m_document; }

private:
    QMenu* makeExamples();

    ScenarioEditor* m_editor = nullptr;
    ScenarioDocument* m_document = nullptr;
};

} // namespace lockscope::ui
