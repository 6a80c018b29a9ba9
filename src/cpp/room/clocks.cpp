// What a room does by itself, and when. Unless one person is alone with bots, no time here depends
// on who was asked for a claim, or on what they said.
#include <algorithm>

#include "room/room.hpp"

namespace chanfast {
namespace {

/// Of a hold: all that one person alone with bots waits, and the pause before a move that nobody
/// had to think about, so that people can follow it.
constexpr double kLoneHold = 1.0 / 3;
constexpr double kPause = 1.0 / 5;

}  // namespace

bool Room::is_alone() const {
    const auto can_see = [this](const Guest& guest) {
        return !is_bot(guest.name) &&
               (guest.connections != 0 || seat_of(match_->players(), guest.name));
    };
    return spectators_ == 0 && !settings_.bots.empty() &&
           std::ranges::count_if(guests_, can_see) == 1;
}

bool Room::is_paused() const {
    return paused_ || match_->is_closed() || followed_ != progress() ||
           std::ranges::count(guests_, Presence::Expected, &Guest::presence) != 0;
}

/// A bot is waited for only while it has a connection, and so thinks outside the room.
bool Room::is_waited_for(std::string_view name) const {
    const Guest* guest = find_guest(guests_, name);
    if (guest == nullptr || guest->presence == Presence::Away) return false;
    return guest->connections != 0 || (stays(name) && !is_bot(name));
}

const std::string* Room::lone_claimant(const Moment& moment) const {
    if (!alone_) return nullptr;
    for (const int seat : moment.state.claim.asked) {
        if (moment.state.claim.awaits(seat) && !is_bot(player_at(seat))) return &player_at(seat);
    }
    return nullptr;
}

Seconds Room::deadline(const Moment& moment) const {
    if (is_paused()) return kNever;
    if (moment.held) {
        if (lone_claimant(moment) != nullptr)
            return step_began_ + std::max(settings_.turn, settings_.hold);
        return step_began_ + (alone_ ? kLoneHold * settings_.hold : settings_.hold);
    }
    if (settings_.gather || moment.is_over()) {
        if (std::ranges::none_of(guests_, &Guest::ready)) return kNever;
        if (settings_.gather) return step_began_;
    }
    return step_began_ + ((moment.state.phase == Phase::Calling ? 2 : 1) * settings_.turn);
}

Seconds Room::step_ends() const {
    const Moment moment = shown();
    const Seconds latest = deadline(moment);
    if (latest == kNever || settings_.gather) return latest;
    if (moment.held) {
        const std::string* claimant = lone_claimant(moment);
        const bool is_gone = claimant != nullptr && !is_waited_for(*claimant);
        return is_gone ? step_began_ + (kLoneHold * settings_.hold) : latest;
    }
    if (moment.is_over()) {
        const auto holds_up = [this](const Guest& guest) {
            return !guest.ready && stays(guest.name) && !is_bot(guest.name) &&
                   is_waited_for(guest.name);
        };
        return std::ranges::any_of(guests_, holds_up) ? latest : step_began_;
    }
    if (is_waited_for(player_at(moment.state.to_act()))) return latest;
    return std::min(latest, step_began_ + (kPause * settings_.hold));
}

Seconds Room::patience_ends(const Guest& guest) const {
    if (guest.presence == Presence::Here || is_bot(guest.name) || match_->is_closed())
        return kNever;
    if (guest.presence != Presence::Away) return guest.since + settings_.grace;
    return stays(guest.name) && match_->has_room_for_another() ? guest.since + settings_.vacate
                                                               : kNever;
}

Seconds Room::wake_at() const {
    if (followed_ != progress()) return now_;
    Seconds next = step_ends();
    for (const Guest& guest : guests_) next = std::min(next, patience_ends(guest));
    return std::max(next, now_);
}

void Room::give_up_on(Guest& guest) {
    if (guest.presence == Presence::Away) free_seat(guest.name);
    if (guest.presence == Presence::Expected) step_began_ = now_;
    guest.presence = Presence::Away;
    tell_everyone();
}

/// It starts now, however late the tick, so that everyone has all of it.
void Room::start_step() {
    step_began_ = now_;
    alone_ = is_alone();
    paused_ = paused_ && alone_;
    tell_everyone();
}

void Room::end_step() {
    const Moment moment = shown();
    if (settings_.gather) {
        seat_the_gathered();
        settings_.gather = false;
        for (Guest& guest : guests_) guest.ready = false;
        start_step();
    } else if (moment.held) {
        end_hold();
    } else if (moment.is_over()) {
        match_->next_round();
    } else {
        move_for(moment.state.to_act());
    }
    follow_match();
}

/// The last in claim order answers first, so the table takes every answer before it decides, and
/// records the wins that lose.
void Room::end_hold() {
    const State& state = table().state();
    const bool is_asking = ++served_ == table().holds();
    const SeatList pending =
        is_asking && state.phase == Phase::Claim ? state.pending() : SeatList{};
    for (const auto* seat = pending.end(); seat != pending.begin();) {
        --seat;
        if (!state.is_pending(*seat) || state.phase != Phase::Claim) break;
        const Action answer = answers_[*seat];
        if (answer != Action::None && contains(table().legal_actions(*seat), answer)) {
            table().play(*seat, answer);
        } else {
            move_for(*seat);
        }
    }
    answers_ = Claim{}.answers;
    start_step();
}

void Room::move_for(int seat) {
    const std::string& player = player_at(seat);
    if (is_bot(player)) {
        table().play(seat, Bot(settings_.bot, 0).move(table(), seat));
        return;
    }
    // Whether to win, and what to call, is never left to a stand-in.
    Move move = table().default_move(seat);
    if (settings_.stand_in && move.action != Action::Win && move.action != Action::MakeCall) {
        const Move chosen = Bot(*settings_.stand_in, 0).move(table(), seat);
        if (chosen.action != Action::Win) move = chosen;
    }
    table().play_for(seat, move, is_waited_for(player) ? Absence::Late : Absence::Away);
}

}  // namespace chanfast
