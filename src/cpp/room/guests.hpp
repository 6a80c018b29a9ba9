// Who is at a room: their connections, and how long the others have been gone.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace chanfast {

/// On the caller's clock.
using Seconds = double;
inline constexpr Seconds kNever = std::numeric_limits<Seconds>::infinity();

enum class Presence : std::uint8_t {
    Invited,  ///< They have yet to enter. Their own clock runs its full time, for the grace.
    Here,
    Dropped,   ///< The same as invited, but they have been here.
    Expected,  ///< Here or dropped before a restart. Every clock waits for them, for the grace.
    Away,      ///< Nobody waits for them.
};

inline constexpr auto kPresences =
    std::to_array<std::string_view>({"invited", "here", "dropped", "expected", "away"});

/// Someone with a name, who has a connection, or a seat in this round or the next.
struct Guest {
    std::string name;
    Seconds since = 0;  ///< When they were last here.
    std::int32_t connections = 0;
    Presence presence = Presence::Invited;
    bool ready = false;
    bool changed = false;  ///< The last call changed their state.
};

using Guests = std::vector<Guest>;

/// With names of up to kLongestPlayer, a saved room then stays within the limit of a JSON text.
inline constexpr std::size_t kMostGuests = 200;
inline constexpr std::int32_t kMostConnections = 1'000'000'000;

/// Null if there is none of that name.
auto* find_guest(auto& guests, std::string_view name) {
    const auto found = std::ranges::find(guests, name, &Guest::name);
    return found == guests.end() ? nullptr : &*found;
}

}  // namespace chanfast
