#include "tests/support/delay_proxy.h"

#include "core/redis/relay.h"

#include <future>

namespace lockscope::test {
namespace {

Task<> runRelay(Runtime& runtime, redis::Address server, Duration oneWay, std::shared_ptr<std::promise<quint16>> port) {
    redis::Relay relay(runtime.scheduler(), server);
    relay.delayToServer = relay.delayFromServer = oneWay;
    port->set_value(relay.port());
    co_await Runtime::sleepUntil(never);
}

} // namespace

DelayProxy::DelayProxy(const redis::Address& server, Duration roundTrip) {
    const auto port = std::make_shared<std::promise<quint16>>();
    m_worker =
        std::make_unique<Worker>([=](Runtime& runtime) { return runRelay(runtime, server, roundTrip / 2, port); },
                                 [](const QString& message) { qFatal("%s", qPrintable(message)); });
    m_port = port->get_future().get();
}

} // namespace lockscope::test
