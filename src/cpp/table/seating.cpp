#include "table/seating.hpp"

#include <utility>

#include "base/order.hpp"
#include "base/utf8.hpp"
#include "hand/rules.hpp"

namespace chanfast {
namespace {

void check_players(const Players& players) {
    if (players.size() == kMaxSeats + 1) throw because(Errc::BadArgument, "five_seats");
    if (players.size() < 2 || players.size() > kMaxSeats) {
        throw because(Errc::BadArgument, "player_count", {{"count", players.size()}});
    }
    for (const std::string& player : players) {
        check_player(player);
        if (std::ranges::count(players, player) > 1) refuse_player("two_seats", player);
    }
}

}  // namespace

void refuse_player(PhraseKey reason, std::string_view player) {
    throw because(Errc::BadArgument, reason, {{"player", printable(player)}});
}

void check_player(std::string_view player) {
    if (player.size() > kLongestPlayer) {
        throw because(Errc::TooLarge, "name_too_long", {{"most", kLongestPlayer}});
    }
    bool is_text = !player.empty();
    for (std::string_view rest = player; is_text && !rest.empty();) {
        const char32_t c = utf8::take(rest);
        is_text = c >= ' ' && c != utf8::kInvalid;
    }
    if (!is_text) refuse_player("bad_name", player);
}

Seating::Seating(Players players, Players next)
    : players_(std::move(players)), next_(std::move(next)) {
    check_players(players_);
    check_players(next_);
    sort_few(next_, [this](const std::string& player) {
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
    if (leaver && std::erase(rest, *leaver) == 0) refuse_player("no_next_seat", *leaver);
    return rest;
}

Seating Seating::changed(std::optional<std::string_view> leaver,
                         std::optional<std::string_view> newcomer) const {
    Players next = without(leaver);
    if (newcomer) {
        if (seat_of(next_, *newcomer)) refuse_player("already_seated", *newcomer);
        next.emplace_back(*newcomer);
    }
    return {players_, std::move(next)};
}

}  // namespace chanfast
