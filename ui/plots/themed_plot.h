#pragma once

#include <functional>
#include <qcustomplot.h>

namespace lockscope::ui {

/// The pen of the series at `index`: its own colour and, since colour is never the only signal, its own dashes.
QPen seriesPen(int index);

/// Draws a sample of the line, then the text, and returns where the next legend entry starts.
int drawLegendEntry(QPainter& painter, QRect area, const QPen& pen, const QString& text);

/// A QCustomPlot that follows the theme and its own font.
class ThemedPlot : public QCustomPlot {
public:
    explicit ThemedPlot(QWidget* parent = nullptr);

    /// Like addGraph(), with a line that keeps its weight at any scale.
    QCPGraph* addLine();

    /// Redraws once the event loop is idle, or when the plot is next shown.
    void refresh();

    /// Writes the labels of the value axis.
    std::function<QString(double)> format;

protected:
    bool event(QEvent* event) override;
    virtual void applyTheme();
    /// Runs before each redraw.
    virtual void prepare() {}

    /// Sets the value axis to a round range from zero that holds `highest`.
    void fitValues(double highest, bool wholeNumbers);
};

} // namespace lockscope::ui
