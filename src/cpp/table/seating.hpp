// Who sits where in a match, in this round and in the next.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hand/phrases.hpp"

namespace chanfast {

inline constexpr std::size_t kLongestPlayer = 128;

/// Names, by seat.
using Players = std::vector<std::string>;

inline std::optional<int> seat_of(const Players& players, std::string_view player) {
    const auto found = std::ranges::find(players, player);
    if (found == players.end()) return std::nullopt;
    return static_cast<int>(found - players.begin());
}

/// Throws unless this is a name that a player may have.
void check_player(std::string_view player);
/// Throws BadArgument, for a reason that names a player.
[[noreturn]] void refuse_player(PhraseKey reason, std::string_view player);

/// A value that never changes. Each change gives another, or throws.
class Seating {
public:
    explicit Seating(const Players& players) : Seating(players, players) {}
    /// Of `next`, those who stay keep their order, and the newcomers sit after them.
    Seating(Players players, Players next);
    /// The players "0", "1" and so on.
    static Players numbered(int seats);

    const Players& players() const { return players_; }
    const Players& next_players() const { return next_; }
    /// The seat that a player of this round will have in the next.
    std::optional<int> next_seat(int seat) const {
        return seat_of(next_, players_[static_cast<std::size_t>(seat)]);
    }
    /// The next round's players, if this one were to leave.
    Players without(std::optional<std::string_view> leaver) const;

    Seating changed(std::optional<std::string_view> leaver,
                    std::optional<std::string_view> newcomer) const;

private:
    Players players_;
    Players next_;
};

}  // namespace chanfast
