// What a player or a spectator is sent. All that it says of the round comes from `Room::shown`.
#include <cmath>
#include <string>

#include "room/room.hpp"
#include "table/writing.hpp"

namespace chanfast {
namespace {

/// To the microsecond, and not by the C library, which would print it by the host's locale.
std::string decimal(Seconds time) {
    constexpr std::int64_t kMillion = 1'000'000;
    const std::int64_t micros = std::llround(std::abs(time) * kMillion);
    std::string text = std::to_string(micros / kMillion);
    const std::size_t point = text.size();
    text.append(std::to_string(kMillion + (micros % kMillion)))[point] = '.';
    return time < 0 ? '-' + text : text;
}

}  // namespace

template <class Out>
void Room::write_state(Out& out, Viewer player, std::int64_t since) const {
    const int viewer = player ? seat_of(match_->players(), *player).value_or(kNoSeat) : kNoSeat;
    if (player && viewer == kNoSeat) check_player(*player);
    const bool dealt = !settings_.gather;
    const Moment moment = shown();
    const Ledger ledger = match_->ledger(moment);

    const auto write_player = [&](const std::string& name, int seat) {
        const Guest* guest = find_guest(guests_, name);
        const Account* account = ledger.find(name);
        out.begin_object();
        out.key("player").string(name);
        write_seat(out.key("seat"), dealt ? seat : kNoSeat);
        out.key("bot").boolean(is_bot(name));
        out.key("balance").integer(dealt && account != nullptr ? account->balance : 0);
        out.key("present").boolean(guest != nullptr && guest->presence == Presence::Here);
        out.key("away").boolean(guest != nullptr && guest->presence == Presence::Away);
        out.key("stays").boolean(stays(name));
        out.key("ready").boolean(guest != nullptr && guest->ready);
        out.end_object();
    };

    out.begin_object();
    player ? out.key("you").string(*player) : out.key("you").null();
    out.key("round").integer(match_->round());
    out.key("closed").boolean(match_->is_closed());
    out.key("held").boolean(moment.held && !match_->is_closed());
    // A lone person's claim lengthens its hold, which a spectator who has not entered must not see.
    const Seconds ends = alone_ && moment.held && viewer == kNoSeat ? kNever : deadline(moment);
    ends == kNever ? out.key("deadline").null() : out.key("deadline").number(decimal(ends));

    out.key("players").begin_array();
    for (int seat = 0; const std::string& name : match_->players()) write_player(name, seat++);
    for (const std::string& name : match_->next_players()) {
        if (!seat_of(match_->players(), name)) write_player(name, kNoSeat);
    }
    out.end_array();

    table().write_made_for(out.key("made_for_you"), viewer);
    out.key("lost_win")
        .boolean(!moment.held && std::ranges::count(table().lost_wins(), viewer) != 0);
    if (dealt) {
        write_view(out.key("view"), moment, viewer);
        write_events(out.key("events"), moment, viewer, since);
    } else {
        out.key("view").null();
        out.key("events").begin_array();
        out.end_array();
    }
    out.end_object();
}

template void Room::write_state(json::Writer&, Viewer, std::int64_t) const;
template void Room::write_state(json::TextWriter&, Viewer, std::int64_t) const;

}  // namespace chanfast
