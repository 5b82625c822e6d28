#pragma once

#include "core/base/files.h"
#include "tests/support/client.h"
#include "tests/support/program.h"

#include <QTcpSocket>
#include <QTest>

namespace lockscope::test {

/// twemproxy in front of a server. It has no SCAN, and hangs up on any command that it does not know.
class Nutcracker {
public:
    explicit Nutcracker(const Redis& server) : log(server.folder() + "/proxy.log") {
        const redis::Address& address = target.addresses.front();
        const QString config = server.folder() + "/proxy.yml";
        writeFileAtomically(config, QString("pool:\n  listen: %1\n  redis: true\n  servers:\n   - %2:1\n")
                                        .arg(address.toString(), server.address().toString())
                                        .toStdString());
        const QString statsPort = QString::number(redis::freePort());
        m_process.emplace("nutcracker", QStringList{"-c", config, "-o", log, "-a", "127.0.0.1", "-s", statsPort});
        const auto listens = [&address] {
            QTcpSocket socket;
            socket.connectToHost(address.host, address.port);
            return socket.waitForConnected();
        };
        if (!QTest::qWaitFor(listens, 30'000)) {
            throw Error("nutcracker did not start: run packaging/quickstart test --all");
        }
    }

    const redis::Target target{.addresses = {{"127.0.0.1", redis::freePort()}}};
    const QString log;

private:
    std::optional<Background> m_process;
};

} // namespace lockscope::test
