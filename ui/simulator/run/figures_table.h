#pragma once

#include "ui/simulator/run/simulation.h"

#include <QTableWidget>

namespace lockscope::ui {

/// Every measure of a run. Beside a pinned run, also the settings that differ and how each measure changed.
class FiguresTable : public QTableWidget {
    Q_OBJECT

public:
    explicit FiguresTable(QWidget* parent = nullptr);

    /// `pinned` may be null.
    void display(const Simulation& simulation, const Simulation* pinned);
};

/// Sets a cell, reusing its item so that the selection and the scroll position stay. Text is never taken for markup.
QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text,
                          Qt::Alignment alignment = Qt::AlignLeft);

} // namespace lockscope::ui
