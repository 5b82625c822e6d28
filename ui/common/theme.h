#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QObject>

namespace lockscope::ui {

class SystemAppearance;

/// What a colour means. Colour is never the only signal: pair it with a word or a shape.
enum class Tone { Normal, Muted, Accent, Good, Warning, Danger };

enum class Appearance { System, Light, Dark };

struct Colours {
    QColor window;  ///< Behind panels and forms.
    QColor surface; ///< Behind tables, plots and fields.
    QColor border;
    QColor grid; ///< Fainter than a border.
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor danger;
    QColor violet;
    QColor teal;
};

/// The application's look. Standard widgets follow it by themselves. Code that paints asks for colours while painting;
/// code that stores one listens to changed().
class Theme : public QObject {
    Q_OBJECT
public:
    /// Sets the application's style, palette and style sheet.
    void apply(Appearance appearance);

    bool dark() const { return m_dark; }
    const Colours& colours() const;

    /// Readable as text on the window and on a surface.
    QColor colour(Tone tone) const;
    /// An opaque wash of the tone, to go behind text.
    QColor tint(Tone tone) const;
    /// Distinct colours for the lines of a plot. They repeat after six.
    QColor series(int index) const;

signals:
    void changed();

private:
    void restyle();

    Appearance m_appearance = Appearance::System;
    SystemAppearance* m_system = nullptr;
    bool m_dark = false;
};

Theme& theme();

/// For keys, owners and commands.
QFont monoFont();
/// The application's font at `factor` times its size.
QFont scaledFont(double factor, QFont::Weight weight = QFont::Normal);

/// resources/icons/<name>.svg in the tone's colour, which follows the theme.
QIcon icon(const QString& name, Tone tone = Tone::Normal);

} // namespace lockscope::ui
