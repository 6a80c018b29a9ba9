// What callers ask of a room.
#include "room/room.hpp"

#include <cmath>
#include <string>
#include <utility>

namespace chanfast {
namespace {

/// In microseconds, as a record has them, times are then whole numbers for any JSON reader.
constexpr Seconds kLatest = 9e9;

RoomSettings checked(RoomSettings settings) {
    for (const auto& [name, length] : {std::pair("turn", settings.turn),
                                       {"hold", settings.hold},
                                       {"grace", settings.grace},
                                       {"vacate", settings.vacate}}) {
        if (checked_time(length, name) < 0)
            throw Error(Errc::BadArgument, std::string(name) + " must be 0 seconds or more");
    }
    if (settings.bots.size() > kMostBots)
        throw Error(Errc::TooLarge, "bots may have " + std::to_string(kMostBots) + " names");
    std::ranges::for_each(settings.bots, check_player);
    return settings;
}

void count_one_more(std::int32_t connections) {
    if (connections == kMostConnections) throw because(Errc::TooLarge, "too_many_connections");
}

void count_one_more(const Guests& guests) {
    if (guests.size() < kMostGuests) return;
    throw because(Errc::TooLarge, "room_full", {{"most", kMostGuests}});
}

}  // namespace

Seconds checked_time(Seconds time, std::string_view name) {
    if (std::abs(time) <= kLatest) return time;
    throw Error(Errc::BadArgument,
                std::string(name) + " must be a number of seconds within 9,000,000,000 of 0");
}

Room::Room(Match& match, RoomSettings settings, Seconds now)
    : match_(&match),
      settings_(checked(std::move(settings))),
      followed_(progress()),
      now_(checked_time(now, "now")),
      step_began_(now),
      served_(table().holds()) {
    if (settings_.gather && (followed_.round != 0 || followed_.logged != 0))
        throw Error(Errc::Contradiction, "players cannot gather for a match that has begun");
    // A card that has only just been laid still gets its hold.
    const Log& log = table().log();
    const auto last = std::ranges::find_if(log.rbegin(), log.rend(), [](const LogEntry& entry) {
        return entry.kind == LogEntry::Kind::Opened || entry.kind == LogEntry::Kind::Move;
    });
    if (table().state().card_lies_open() && last->kind == LogEntry::Kind::Opened) --served_;
    guests_.reserve(match.players().size());
    follow_match();
    alone_ = is_alone();
}

Room::Progress Room::progress() const {
    return {match_->round(), table().log().size(), match_->is_closed()};
}

Moment Room::shown() const {
    const bool followed = followed_.round == match_->round();
    const State& state = table().state();
    if (match_->is_closed() && state.claimant != kNoSeat) return table().moment();
    Moment moment = table().moment(followed ? served_ : 0);
    if (match_->is_closed()) {
        // It stops at a card that is held: whether the table went on shows if a seat could claim.
        moment.state.phase = Phase::Over;
    } else if (moment.held && state.card_lies_open() && moment.holds + 1 == table().holds()) {
        Claim& claim = moment.state.claim = state.claim;
        for (const int seat : claim.asked) {
            if (followed && claim.awaits(seat)) claim.answers[seat] = answers_[seat];
        }
    }
    return moment;
}

void Room::check_time(Seconds now) const {
    if (checked_time(now, "now") < now_)
        throw Error(Errc::BadArgument, "now is earlier than in the call before");
}

void Room::check_person(std::string_view player) const {
    check_player(player);
    if (is_bot(player)) refuse_player("bot_name", player);
}

void Room::begin(Seconds now) {
    now_ = now;
    paid_before_ = paid_;
    spectators_changed_ = false;
    for (Guest& guest : guests_) guest.changed = false;
    follow_match();
}

/// Starts the next step if the match has moved on, and keeps a guest for each who has a seat.
void Room::follow_match() {
    for (const Players* players : {&match_->players(), &match_->next_players()}) {
        for (const std::string& player : *players) {
            if (find_guest(guests_, player) == nullptr) guests_.push_back({player, now_});
        }
    }
    const Progress before = std::exchange(followed_, progress());
    if (before.round != followed_.round) {
        served_ = 0;
        paid_ = paid_before_ = 0;
        answers_ = Claim{}.answers;
        for (Guest& guest : guests_) guest.ready = false;
    }
    if (followed_.round != 0 || followed_.logged != 0) settings_.gather = false;
    if (before != followed_) start_step();
}

/// Nobody has seen the first deal, so it can be made again for other players. People sit first.
void Room::seat_the_gathered() {
    if (!settings_.gather || match_->is_closed() || match_->players() == match_->next_players())
        return;
    Players players;
    for (const bool bots : {false, true}) {
        for (const std::string& name : match_->next_players()) {
            if (is_bot(name) == bots) players.push_back(name);
        }
    }
    match_->start_again(players);
}

void Room::finish() {
    seat_the_gathered();
    std::erase_if(guests_, [this](const Guest& guest) {
        return guest.connections == 0 && !has_seat(guest.name);
    });
    paid_ = transfers().size();
}

void Room::tell(Viewer player) {
    if (!player) {
        spectators_changed_ = true;
    } else if (Guest* guest = find_guest(guests_, *player)) {
        guest->changed = true;
    }
}

void Room::tell_everyone() {
    spectators_changed_ = true;
    for (Guest& guest : guests_) guest.changed = true;
}

std::vector<Viewer> Room::changed() const {
    std::vector<Viewer> viewers;
    viewers.reserve(guests_.size() + 1);
    for (const Guest& guest : guests_) {
        if (guest.changed && guest.connections != 0) viewers.emplace_back(guest.name);
    }
    if (spectators_changed_ && spectators_ != 0) viewers.emplace_back();
    return viewers;
}

bool Room::in_play() const { return !settings_.gather && shown().state.phase != Phase::Over; }

std::vector<Transfer> Room::transfers() const {
    if (settings_.gather) return {};
    return match_->ledger(match_->is_closed() ? table().moment() : shown()).transfers();
}

std::vector<Transfer> Room::new_transfers() const {
    if (paid_before_ >= paid_) return {};
    std::vector<Transfer> all = transfers();
    std::erase_if(all, [this](const Transfer& transfer) {
        return std::cmp_less(transfer.number, paid_before_) ||
               std::cmp_greater_equal(transfer.number, paid_);
    });
    return all;
}

void Room::enter(Viewer player, Seconds now) {
    check_time(now);
    if (!player) {
        count_one_more(spectators_);
    } else if (const Guest* known = find_guest(guests_, *player)) {
        count_one_more(known->connections);
    } else {
        check_player(*player);
        if (!has_seat(*player)) count_one_more(guests_);
    }
    begin(now);
    set_paused(false);
    if (player) {
        Guest* guest = find_guest(guests_, *player);
        if (guest == nullptr) guest = &guests_.emplace_back(Guest{std::string(*player)});
        if (++guest->connections == 1 && has_seat(*player)) tell_everyone();
        if (std::exchange(guest->presence, Presence::Here) == Presence::Expected) step_began_ = now;
    } else {
        ++spectators_;
    }
    if (alone_ && !is_alone()) {
        // There is now someone to hide a claim from, so a hold starts again as a full one.
        alone_ = false;
        if (shown().held) start_step();
    }
    tell(player);
    finish();
}

void Room::exit(Viewer player, Seconds now) {
    check_time(now);
    if (player && find_guest(guests_, *player) == nullptr && !has_seat(*player))
        refuse_player("not_entered", *player);
    begin(now);
    set_paused(false);
    if (!player) {
        spectators_ = std::max(spectators_ - 1, 0);
    } else if (Guest& guest = *find_guest(guests_, *player); guest.connections > 1) {
        --guest.connections;
    } else if (guest.connections == 1) {
        guest.connections = 0;
        guest.presence = Presence::Dropped;
        guest.since = now;
        if (has_seat(*player)) tell_everyone();
    }
    finish();
}

void Room::sit(std::string_view player, Seconds now) {
    check_time(now);
    check_person(player);
    match_->require_open();
    const bool is_new = !stays(player);
    if (is_new) {
        const Players& next = match_->next_players();
        const auto bot = std::ranges::find_if(
            next.rbegin(), next.rend(), [this](const std::string& name) { return is_bot(name); });
        if (bot == next.rend()) throw because(Errc::IllegalMove, "seats_taken");
        if (find_guest(guests_, player) == nullptr) count_one_more(guests_);
        match_->change_players(*bot, player);
    }
    begin(now);
    if (is_new) {
        Guest& guest = *find_guest(guests_, player);
        if (guest.presence == Presence::Away) guest = {guest.name, now};
        tell_everyone();
    }
    finish();
}

/// Gives a player's seat to a bot from the next round on.
void Room::free_seat(std::string_view player) {
    Players& bots = settings_.bots;
    const auto idle = std::ranges::find_if_not(bots, [this](auto& name) { return stays(name); });
    if (idle != bots.end()) {
        match_->change_players(player, *idle);
    } else {
        const Ledger ledger = match_->ledger();
        std::string name;
        for (int number = 1; name.empty() || is_bot(name) || stays(name) ||
                             ledger.find(name) != nullptr || find_guest(guests_, name) != nullptr;
             ++number) {
            name = 'b' + std::to_string(number);
        }
        match_->change_players(player, name);
        bots.push_back(name);
    }
    if (Guest* guest = find_guest(guests_, player)) guest->ready = false;
}

void Room::leave(std::string_view player, Seconds now) {
    check_time(now);
    check_person(player);
    match_->require_open();
    const bool had_seat = stays(player);
    if (had_seat) free_seat(player);
    begin(now);
    if (had_seat) tell_everyone();
    finish();
}

void Room::ready(std::string_view player, Seconds now) {
    check_time(now);
    check_person(player);
    match_->require_open();
    if (!stays(player)) refuse_player("no_next_seat", player);
    if (in_play()) throw because(Errc::IllegalMove, "round_not_over");
    begin(now);
    if (std::ranges::none_of(guests_, &Guest::ready)) step_began_ = now;
    if (!std::exchange(find_guest(guests_, player)->ready, true)) tell_everyone();
    finish();
}

void Room::set_paused(bool paused) {
    if (std::exchange(paused_, paused) == paused) return;
    step_began_ = now_;
    tell_everyone();
}

void Room::pause(std::string_view player, Seconds now) {
    check_time(now);
    check_person(player);
    begin(now);
    // Only a connection that goes would end the pause of one who never resumes.
    const Guest* guest = find_guest(guests_, player);
    if (guest != nullptr && guest->connections != 0 && is_alone()) set_paused(true);
    finish();
}

void Room::resume(std::string_view player, Seconds now) {
    check_time(now);
    check_person(player);
    begin(now);
    set_paused(false);
    finish();
}

/// A refusal comes from the moment that is shown, since the table's own could tell what has become
/// of the card. A false win must wait for the hold's end, as the table may have played on.
Action Room::checked_answer(const Moment& held, int seat, std::string_view move,
                            std::int64_t prompt) const {
    const Rules& rules = table().rules();
    const Action action = parse_move(move, *vocabulary_of(rules)).action;
    require_prompt(seat, prompt, held.prompt(seat));
    if (!held.state.is_pending(seat)) throw because(Errc::OutOfTurn, "card_is_held");
    if (!contains(legal_actions(held.state, rules, seat), action))
        throw refusal(held.state, rules, seat, action);
    return action;
}

void Room::play(std::string_view player, std::string_view move, std::int64_t prompt, Seconds now) {
    check_time(now);
    const std::optional<int> seat = seat_of(match_->players(), player);
    if (!seat) refuse_player("no_seat", player);
    if (settings_.gather) throw because(Errc::RoundOver, "not_dealt");
    if (match_->is_closed()) throw refusal(table().state(), table().rules(), *seat, Action::Skip);
    const Moment moment = shown();
    if (moment.state.is_pending(*seat) && now > deadline(moment))
        throw because(Errc::StalePrompt, "time_is_up");
    if (moment.held) {
        const Action answer = checked_answer(moment, *seat, move, prompt);
        begin(now);
        answers_[*seat] = answer;
        tell(player);
    } else {
        table().play_text(*seat, move, prompt);
        begin(now);
    }
    finish();
}

void Room::tick(Seconds now) {
    check_time(now);
    begin(now);
    for (Guest& guest : guests_) {
        while (patience_ends(guest) <= now) give_up_on(guest);
    }
    while (step_ends() <= now) end_step();
    follow_match();
    finish();
}

void Room::close(Seconds now) {
    check_time(now);
    match_->close();
    begin(now);
    finish();
}

}  // namespace chanfast
