#pragma once

#include <QAbstractItemDelegate>
#include <QFont>

namespace lockscope::ui {

class LockModel;

/// Paints the lock table's cells: the state as a badge, and the TTL with a bar.
class LockDelegate : public QAbstractItemDelegate {
public:
    LockDelegate(const LockModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const LockModel& m_model;
    QFont m_mono;
    QFont m_small;
};

} // namespace lockscope::ui
