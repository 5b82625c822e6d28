#pragma once

#include "core/redis/node.h"

#include <map>

namespace lockscope::monitor {

/// What a server says about itself. One that refuses INFO has the defaults.
struct Vitals {
    std::optional<std::int64_t> keys;
    std::map<int, std::int64_t> otherDatabases; ///< Their numbers and key counts.
    bool replica = false;
    bool cutOffFromPrimary = false;
    std::string evictionPolicy; ///< Empty if it never evicts.
    bool nearlyFull = false;    ///< Replies waiting in its memory could make it evict.
    bool latelyBusy = false;    ///< Over the last 1.6 s, which may hold a burst that is over.
    std::string runId;
    bool distant = false; ///< A round trip takes longer than a page of SCAN.
};

Task<Vitals> readVitals(redis::Node& node, int database);

/// Changes when keys may have been replaced wholesale: by a restart, a flush or SWAPDB. Empty if unknown.
Task<std::string> readEra(redis::Node& node, std::string runId);

/// The database numbers, other than `database`, that hold keys by the text of an INFO reply.
std::map<int, std::int64_t> otherDatabasesIn(std::string_view info, int database);

/// Whether other clients keep the server busy right now.
Task<bool> isBusy(Runtime& runtime, redis::Node& node);

/// Whether the reply is no answer, or an error that says that the server cannot serve just now.
bool isPassingFailure(const Reply& reply);

} // namespace lockscope::monitor
