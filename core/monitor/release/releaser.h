#pragma once

#include "core/monitor/formats/reader.h"
#include "core/monitor/group.h"
#include "core/monitor/release/audit_log.h"
#include "core/monitor/release/request.h"

#include <span>

namespace lockscope::monitor {

class Remover;
struct Attempt;

/// Frees locks on the members of a group, as redis::openGroup returns it. The group must outlive it.
class Releaser {
public:
    /// Gets each batch of outcomes as it ends, and returns whether to go on.
    using Progress = std::function<bool(const std::vector<ReleaseOutcome>&)>;

    Releaser(Runtime& runtime, const Group& group, const Catalogue& catalogue, AuditLog log = {});
    Q_DISABLE_COPY_MOVE(Releaser)
    ~Releaser();

    /// For each key, the reading that tells most: the holder on most servers, else any trouble.
    Task<std::vector<Reading>> look(std::vector<std::string> keys);

    /// Never ends. Sets `request.seenRetaken` if the lock is seen without its owners: run it while the user decides.
    Task<> witness(ReleaseRequest& request);

    /// Throws ServerError on a read-only connection, and Error if the intent cannot be logged; nothing has been
    /// touched then. All other trouble is in the outcome.
    Task<ReleaseOutcome> release(ReleaseRequest request);

    /// The same for many, each against its own owners, in batches that share a sync of the audit log.
    /// It does not wait to see who takes each lock.
    Task<> releaseAll(std::vector<ReleaseRequest> requests, Progress progress);

    /// Throws ServerError if the connection is read-only.
    void requireWritable() const;

    Runtime& runtime() const { return m_runtime; }

private:
    using Attempts = std::vector<std::vector<Attempt>>; ///< By member, then by request.

    Task<std::vector<std::vector<Reading>>> readEverywhere(std::vector<std::string> keys);
    Task<Attempts> plan(std::span<const ReleaseRequest> requests);
    Task<std::vector<ReleaseOutcome>> carryOut(Attempts members);
    Task<> findNextHolder(ReleaseOutcome& outcome, Duration linger);

    Runtime& m_runtime;
    const Group& m_group;
    AuditLog m_log;
    std::vector<std::unique_ptr<Remover>> m_members;
};

} // namespace lockscope::monitor
