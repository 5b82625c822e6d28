#pragma once

#include "core/monitor/formats/catalogue.h"
#include "core/redis/deployment.h"

#include <map>
#include <set>

namespace lockscope::monitor {

enum class Verdict : std::uint8_t {
    Lock,
    NotALock,
    Gone,
    Refused,    ///< This user may not read it.
    Redirected, ///< Its slot has moved or is moving: read it again without naming a node.
    Unanswered, ///< The server is away, loading or busy.
};

/// What a command that failed says about its key.
Verdict verdictOn(const Reply& failure);

struct Reading {
    Verdict verdict = Verdict::Unanswered;
    Lock lock;                  ///< Its key, node, db and readAtMs are set whatever the verdict.
    std::string trouble;        ///< The error behind Refused, Redirected or Unanswered.
    std::vector<Entry> entries; ///< What a collection holds, as stored.
    bool outvoted = false;      ///< Set by Releaser::look if half of a group or more is known to lack this holder.
};

/// Reads and decodes keys, pipelined. It writes nothing, runs no script and bounds the size of what it reads.
/// A string costs two commands and one round trip. Several reads may be under way at once.
class Reader {
public:
    Reader(redis::Deployment& deployment, const Catalogue& catalogue)
        : m_deployment(deployment), m_catalogue(catalogue) {}

    /// One reading for each candidate, in order. About a thousand make a good batch. Server trouble is a verdict, not
    /// an exception.
    Task<std::vector<Reading>> read(std::shared_ptr<redis::Node> node, std::vector<Candidate> candidates);

    /// The same, from whichever nodes hold the keys, following redirects.
    Task<std::vector<Reading>> read(std::vector<Candidate> candidates) { return read(nullptr, std::move(candidates)); }

private:
    class Batch;

    redis::Deployment& m_deployment;
    const Catalogue& m_catalogue;
    std::set<std::string, std::less<>> m_safeCommands; ///< Those that a proxy has not hung up on.
    std::map<std::string, std::uint64_t> m_untouching; ///< By node, the connection that was sent CLIENT NO-TOUCH.
};

} // namespace lockscope::monitor
