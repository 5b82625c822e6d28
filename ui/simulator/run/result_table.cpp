#include "ui/simulator/run/result_table.h"

#include "ui/common/widgets.h"

#include <QHeaderView>

namespace lockscope::ui {

ResultTable::ResultTable(const QString& accessibleName, int columns, QWidget* parent)
    : QTableWidget(0, columns, parent) {
    setAccessibleName(accessibleName);
    setProperty("bare", true);
    styleTable(this);
    setSelectionMode(SingleSelection);
    verticalHeader()->setMinimumSectionSize(1);
    setStyleSheet("QTableView { padding: 0 0 0 8px; }");
    // The shared style keeps room for a sort arrow, which these headings never have.
    horizontalHeader()->setStyleSheet("QHeaderView::down-arrow, QHeaderView::up-arrow { image: none; width: 0; }"
                                      "QHeaderView::section { padding: 5px 3px; }");
}

QTableWidgetItem* ResultTable::setCell(int row, int column, const QString& text, Qt::Alignment alignment, bool bold) {
    QTableWidgetItem* cell = item(row, column);
    if (cell == nullptr) {
        cell = new QTableWidgetItem;
        setItem(row, column, cell);
    }
    QFont weight;
    weight.setBold(bold);
    cell->setFont(weight);
    cell->setText(text);
    cell->setTextAlignment(alignment | Qt::AlignVCenter);
    return cell;
}

} // namespace lockscope::ui
