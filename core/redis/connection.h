#pragma once

#include "core/redis/connect_error.h"
#include "core/redis/dialer.h"
#include "core/redis/protocol.h"
#include "core/runtime/link.h"

#include <deque>
#include <unordered_set>

namespace lockscope::redis {

/// A pipelined connection to one node. It connects and logs in on first use, and every command gets a Reply: a server
/// that stays silent for the target's timeout drops the connection. A command is never repeated once it may have run.
/// On a read-only target it refuses all but known read commands.
class Connection final : public Link {
public:
    enum class Use {
        Shared,    ///< Reconnects on the next command, with back-off.
        Dedicated, ///< Stays closed once dropped, because WATCH, tracking and subscriptions die with the socket.
        Sentinel,  ///< Shared, with the Sentinels' credentials and no database.
    };

    Connection(Dialer dialer, Address address, Use use = Use::Shared);
    ~Connection() override;

    /// Connects now, without waiting out any back-off. Throws ConnectError.
    Task<> open();
    Future<Reply> send(Command command) override;

    /// Drops the socket and fails what is in flight.
    void close(const QString& reason);

    bool isOpen() const { return m_state == State::Open; }
    const Address& address() const { return m_address; }

    /// Counts the times it has connected, which tells a caller that the server may have restarted in between.
    std::uint64_t generation() const { return m_generation; }

private:
    enum class State { Closed, Connecting, Open };

    struct Request {
        Command command;
        Promise<Reply> promise;
    };

    void connect();
    Task<> establish();
    Task<> logIn();
    Future<Reply> transmit(Command command);
    void transmit(Request request);
    void flush();
    void receive();
    void dispatch(Reply reply);
    void checkSilence();
    void drop(const ConnectError& cause);

    Dialer m_dialer;
    Address m_address;
    Use m_use;
    State m_state = State::Closed;
    std::uint64_t m_generation = 0;
    std::optional<ConnectError> m_failure;
    Duration m_backOff{};
    Time m_retryAt{};
    Time m_lastHeard{};

    std::unique_ptr<QIODevice> m_socket;
    ReplyReader m_reader;
    std::string m_output;
    std::deque<Request> m_unsent;
    std::deque<Request> m_inFlight;
    std::unordered_set<const Script*> m_loadedScripts;

    Signal m_settled;
    Timer m_flushTimer{[this] { flush(); }};
    Timer m_silenceTimer{[this] { checkSilence(); }};
    Job m_connecting;
};

} // namespace lockscope::redis
