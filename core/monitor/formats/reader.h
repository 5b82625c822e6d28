#pragma once

#include "core/monitor/formats/catalogue.h"
#include "core/redis/deployment.h"

namespace lockscope::monitor {

enum class Verdict : std::uint8_t {
    Lock,
    NotALock,
    Gone,
    Refused,    ///< This user may not read it.
    Redirected, ///< Its slot has moved or is moving: read it again without naming a node.
    Unanswered, ///< The server is away, loading or busy.
};

struct Reading {
    Verdict verdict = Verdict::Unanswered;
    Lock lock;                  ///< Its key, node, db and readAtMs are set whatever the verdict.
    std::string trouble;        ///< The error behind Refused, Redirected or Unanswered.
    std::vector<Entry> entries; ///< What a collection holds, as stored.
};

/// Reads and decodes keys, pipelined. It writes nothing, runs no script and bounds the size of what it reads.
/// A string costs two commands and one round trip. Several reads may be under way at once.
class Reader {
public:
    static constexpr size_t longestValue = 512;

    Reader(redis::Deployment& deployment, const Catalogue& catalogue);
    Q_DISABLE_COPY_MOVE(Reader)
    ~Reader();

    /// One reading for each candidate, in order. About a thousand make a good batch. Server trouble is a verdict, not
    /// an exception.
    Task<std::vector<Reading>> read(std::shared_ptr<redis::Node> node, std::vector<Candidate> candidates);

    /// The same, from whichever nodes hold the keys, following redirects.
    Task<std::vector<Reading>> read(std::vector<Candidate> candidates) { return read(nullptr, std::move(candidates)); }

private:
    class Batch;
    struct Abilities;

    redis::Deployment& m_deployment;
    const Catalogue& m_catalogue;
    std::unique_ptr<Abilities> m_abilities;
};

} // namespace lockscope::monitor
