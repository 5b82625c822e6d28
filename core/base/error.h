#pragma once

#include <QString>
#include <stdexcept>

namespace lockscope {

/// A failure whose message is written for the user and names its cause.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
};

/// Something the user typed or a file they gave is wrong. Exit status 2.
class InputError : public Error {
public:
    using Error::Error;
};

/// A server is unreachable or refuses. Exit status 3.
class ServerError : public Error {
public:
    using Error::Error;
};

} // namespace lockscope
