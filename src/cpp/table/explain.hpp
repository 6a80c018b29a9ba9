// Errors, events, results and hands in a player's words. It reads only the JSON that it is given,
// so it can tell a player nothing that their own view does not. docs/phrases.md lists what it
// takes.
#pragma once

#include <string>

#include "table/voice.hpp"

namespace chanfast {

/// Lines, with no newline after the last. There are none where there is nothing to say.
std::string explain(const json::Value& subject, Voice voice);

}  // namespace chanfast
