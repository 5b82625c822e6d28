#include "ui/simulator/form/comments.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>
#include <utility>

namespace lockscope::ui {
namespace {

struct TomlLine {
    QString code;
    QString comment;
    QString anchor; ///< Tells this key or table from all others. Empty for a line with neither.
};

QList<TomlLine> tomlLines(const QString& text) {
    static const QRegularExpression beforeComment(R"(^(?:[^#"']++|"(?:[^"\\]++|\\.)*+"|'[^']*+')*+(?=#))");
    QList<TomlLine> lines;
    QHash<QString, int> timesSeen;
    QString table;
    for (const QString& line : text.split('\n')) {
        const QRegularExpressionMatch match = beforeComment.match(line);
        const qsizetype end = match.hasMatch() ? match.capturedEnd() : line.size();
        TomlLine parsed{line.left(end).trimmed(), line.mid(end).trimmed()};
        if (parsed.code.startsWith('[')) {
            const QString name = QString(parsed.code).remove(' ');
            parsed.anchor = table = name + QString::number(++timesSeen[name]);
        } else if (!parsed.code.isEmpty()) {
            parsed.anchor = table + '.' + parsed.code.section('=', 0, 0).trimmed();
        }
        lines.append(parsed);
    }
    return lines;
}

} // namespace

QString withCommentsOf(const QString& old, const QString& fresh) {
    const QList<TomlLine> freshLines = tomlLines(fresh.trimmed());
    QHash<QString, QStringList> above;
    QHash<QString, QString> beside;
    for (const TomlLine& line : freshLines) {
        above[line.anchor];
    }

    QStringList result;
    QStringList waiting;
    bool atTop = true;
    for (const TomlLine& line : tomlLines(old)) {
        if (atTop && !line.code.isEmpty()) {
            result = std::exchange(waiting, {});
            atTop = false;
        }
        if (!line.anchor.isEmpty() && above.contains(line.anchor)) {
            above[line.anchor] = std::exchange(waiting, {});
            beside[line.anchor] = line.comment;
        } else if (!line.comment.isEmpty()) {
            waiting.append(line.comment);
        }
    }
    for (const TomlLine& line : freshLines) {
        const QString comment = beside.value(line.anchor);
        result += above[line.anchor];
        result += comment.isEmpty() ? line.code : line.code + "  " + comment;
    }
    return (result + waiting).join('\n').trimmed() + '\n';
}

} // namespace lockscope::ui
