#include "table/seating.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/utf8.hpp"
#include "hand/rules.hpp"

namespace chanfast {
namespace {

void check_players(const Players& players) {
    if (players.size() < 2 || players.size() > kMaxSeats) {
        throw Error(Errc::BadArgument,
                    "a round needs two to four players, not " + std::to_string(players.size()));
    }
    for (const std::string& player : players) {
        check_player(player);
        if (std::ranges::count(players, player) > 1)
            throw Error(Errc::BadArgument, quote(player) + " cannot have two seats");
    }
}

}  // namespace

void check_player(std::string_view player) {
    if (player.size() > kLongestPlayer) {
        throw Error(Errc::TooLarge, "a player's name may have " + std::to_string(kLongestPlayer) +
                                        " bytes at most");
    }
    bool printable = !player.empty();
    for (std::string_view rest = player; printable && !rest.empty();) {
        const char32_t c = utf8::take(rest);
        printable = c >= ' ' && c != utf8::kInvalid;
    }
    if (!printable)
        throw Error(Errc::BadArgument,
                    "a player's name must be text with no control character, not " + quote(player));
}

Seating::Seating(Players players, Players next)
    : players_(std::move(players)), next_(std::move(next)) {
    check_players(players_);
    check_players(next_);
    std::ranges::stable_sort(next_, {}, [this](const std::string& player) {
        return seat_of(players_, player).value_or(kMaxSeats);
    });
}

Players Seating::numbered(int seats) {
    Players players(static_cast<std::size_t>(seats));
    for (std::size_t seat = 0; seat < players.size(); ++seat) players[seat] = std::to_string(seat);
    return players;
}

Players Seating::without(std::optional<std::string_view> leaver) const {
    Players rest = next_;
    if (leaver && std::erase(rest, *leaver) == 0)
        throw Error(Errc::BadArgument, quote(*leaver) + " has no seat in the next round");
    return rest;
}

Seating Seating::changed(std::optional<std::string_view> leaver,
                         std::optional<std::string_view> newcomer) const {
    Players next = without(leaver);
    if (newcomer) {
        if (seat_of(next_, *newcomer)) {
            throw Error(Errc::BadArgument,
                        quote(*newcomer) + " already has a seat in the next round");
        }
        next.emplace_back(*newcomer);
    }
    return {players_, std::move(next)};
}

}  // namespace chanfast
