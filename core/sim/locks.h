#pragma once

#include "core/lock/lock.h"
#include "core/sim/scenario.h"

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
    struct Change {
        std::string dataKey;
        std::int64_t initial = 0;
        std::int64_t amount = 0;
        std::vector<std::string> idempotencyKey;
    };

    OneScriptLock(lock::Client& client, std::string key, Change change)
        : Lock(client, std::move(key)), m_change(std::move(change)) {}

private:
    Task<Attempt> attempt() override;
    Task<Attempt> extend(Time deadline) override;
    Task<bool> letGo() override;

    Change m_change;
};

} // namespace lockscope::sim
