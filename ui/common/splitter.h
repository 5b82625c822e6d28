#pragma once

#include <QSplitter>

namespace lockscope::ui {

/// A splitter that stays where the user last dragged any splitter of the same setting, in this run or an earlier one.
/// setSizes gives the default. Its panes do not collapse.
class Splitter final : public QSplitter {
public:
    explicit Splitter(QString setting, Qt::Orientation orientation = Qt::Horizontal);
    ~Splitter() override;

private:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void save();

    QString m_setting;
    QByteArray m_unsaved; ///< Saving syncs a file, which is too slow for every step of a drag.
};

} // namespace lockscope::ui
