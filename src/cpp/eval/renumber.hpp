// The cards of an old log, from another server's numbers.
#pragma once

#include "eval/typing.hpp"

namespace chanfast::eval {

/// The keys that an old log has in place of `deck`.
inline constexpr auto kOldLogKeys = std::to_array<std::string_view>({"hands", "cai", "drawn"});

/// Writes the numbers under those keys, and in `moves`, as a record has its cards.
void renumber(json::Object& old_log, const Numbering& numbering);

}  // namespace chanfast::eval
