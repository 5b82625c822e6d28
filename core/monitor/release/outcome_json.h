#pragma once

#include "core/base/json_writer.h"
#include "core/base/text.h"
#include "core/monitor/release/outcome.h"

namespace lockscope::monitor {

/// The field as it is if it is UTF-8. Otherwise escaped, with the exact bytes in <name>_base64.
JsonWriter& writeBytes(JsonWriter& json, std::string_view name, std::string_view bytes);

/// The fields of `release --json`, into an open object.
JsonWriter& writeOutcome(JsonWriter& json, const ReleaseOutcome& outcome);

} // namespace lockscope::monitor
