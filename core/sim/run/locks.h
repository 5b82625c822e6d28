#pragma once

#include "core/sim/run/order.h"

namespace lockscope::sim {

/// The client of the consensus model: see ConsensusService.
class ConsensusLock final : public lock::Lock {
public:
    using Lock::Lock;

    /// A session is always kept alive, and its waiters always stand in line.
    static lock::Options adapt(lock::Options options);

private:
    Task<Attempt> attempt() override;
    Task<Attempt> extend(Time deadline) override;
    Task<bool> letGo() override;
};

/// A lock that is taken, used and released within one script, so that being granted it means that the work is done.
class OneScriptLock final : public lock::Lock {
public:
    OneScriptLock(lock::Client& client, std::string key, const Orders& orders, const Order& order)
        : Lock(client, std::move(key)), m_orders(orders), m_order(order) {}

private:
    Task<Attempt> attempt() override;
    Task<Attempt> extend(Time deadline) override;
    Task<bool> letGo() override;

    const Orders& m_orders;
    const Order& m_order;
};

} // namespace lockscope::sim
