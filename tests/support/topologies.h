#pragma once

#include "tests/support/client.h"

namespace lockscope::test {

/// One node of a cluster, with no redirects followed.
class Direct {
public:
    explicit Direct(const redis::ServerProcess& server) : Direct(server.target()) {}
    explicit Direct(const redis::Target& target)
        : m_connection(redis::Dialer(m_scheduler.runtime(), target), target.addresses.front()) {}

    template <class... Words>
    Reply operator()(std::string_view name, const Words&... words) {
        return call(Command(name, words...));
    }
    Reply call(Command command) { return m_scheduler.run(exchange(std::move(command))); }

private:
    Task<Reply> exchange(Command command) { co_return co_await m_connection.send(std::move(command)); }

    RealScheduler m_scheduler;
    redis::Connection m_connection;
};

/// Three primaries, each with a replica if asked for, as real processes.
class Cluster {
public:
    explicit Cluster(bool withReplicas = false, const QStringList& config = {});

    const redis::Target& target() const { return nodes.front()->target(); }

    /// The node that is now the key's primary.
    Redis& primaryOf(std::string_view key);
    /// Promotes the replica of the key's primary, and waits for every node to agree.
    void failOver(std::string_view key);
    /// Moves the key's slot, with its keys, to another primary. `midway` runs while the slot is open on both.
    void moveSlot(std::string_view key, const std::function<void()>& midway = {});

    std::vector<std::unique_ptr<Redis>> nodes;

private:
    void awaitAgreement();
};

/// A primary, its replica and one Sentinel, which knows them as "main".
class SentinelSet {
public:
    explicit SentinelSet(const QString& password = {}, const QString& sentinelPassword = {});

    const redis::Target& target() const { return m_target; }
    /// Waits until the Sentinel names the other server, and the old primary follows it.
    void failOver();

private:
    std::vector<std::unique_ptr<redis::ServerProcess>> m_processes;
    redis::Target m_target;
};

} // namespace lockscope::test
