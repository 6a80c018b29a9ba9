// The events are replayed by the referee itself, on a deck that is made up to fit them. The cards
// that the seat has not seen are dealt anyhow, and forgotten again at the end.
#include "bots/from_events.hpp"

#include <string>
#include <vector>

#include "base/keys.hpp"
#include "table/reading.hpp"
#include "table/table.hpp"
#include "text/text.hpp"

namespace chanfast::bots {
namespace {

constexpr std::string_view kEvent = "the event";

/// The types of event that tell of a move, and the verb of each.
constexpr auto kMoveTypes =
    std::to_array<std::string_view>({"discard", "return", "eat", "draw", "pass", "chiu", "win"});
constexpr std::array kMoveVerbs{Action::Discard, Action::Discard, Action::Eat, Action::Draw,
                                Action::Pass,    Action::Chiu,    Action::Win};

std::string place_of(std::size_t index) { return "events[" + std::to_string(index) + "]"; }

Card card_at(const json::Object& event, std::string_view key) {
    return parse_card(required(event, key, kEvent).string(key));
}

int seat_at(const json::Object& event, std::string_view key, int seats) {
    const std::int64_t seat = required(event, key, kEvent).integer(key);
    if (seat < 0 || seat >= seats) {
        throw Error(Errc::BadRecord, std::string(key) + ": there is no seat " + quote_number(seat));
    }
    return static_cast<int>(seat);
}

/// A move that the events tell of.
struct Told {
    std::size_t index;
    int seat;
    Action action;
    Card card;
    FaultSet own_faults;  ///< Those that the viewer had been told of before it.
};

/// All that the events say.
class Story {
public:
    explicit Story(const json::Array& events) {
        if (events.empty()) throw Error(Errc::BadRecord, "there are no events");
        for (std::size_t i = 0; i < events.size(); ++i) {
            read_at(place_of(i), [&] { read(events[i].object(kEvent), i); });
        }
    }

    /// Every card that was seen lies where it must have been dealt.
    Deck deck() const {
        Deck deck;
        deck.fill(Card::None);
        for (int seat = 0; seat < seats; ++seat) {
            std::ranges::copy(hands_[seat], &deck[cai_index(seat)]);
        }
        deck[cai_index(seats)] = cai_;
        std::ranges::copy(drawn_, &deck[cai_index(seats) + 1]);
        Counts placed = seen_;
        for (Card& card : deck) {
            if (card != Card::None) continue;
            card = first_of(~placed.fours);
            placed.add(set_of(card));
        }
        return deck;
    }

    int seats = 0;
    int viewer = kNoSeat;
    int dealer = 0;
    int thong = kNoSeat;
    std::vector<Told> moves;
    FaultSet own_faults = 0;
    bool skipped = false;  ///< The viewer has declined the open card.

private:
    void read(const json::Object& event, std::size_t index) {
        const std::string& type = required(event, "type", kEvent).string("type");
        if ((type == "deal") != (index == 0)) {
            throw Error(Errc::BadRecord, "give all the events of one round, from its deal on");
        }
        if (type == "deal") {
            read_deal(event);
        } else if (const auto found = find_key<std::size_t>(kMoveTypes, type)) {
            read_move(event, index, kMoveVerbs.at(*found));
        } else if (type == "fault" && seat_at(event, "seat", seats) == viewer) {
            own_faults |=
                fault_set(fault_with_key(required(event, "fault", kEvent).string("fault")));
        } else if (type == "skip") {
            skipped = true;
        } else if (type == "call" || type == "end") {
            throw Error(Errc::RoundOver, "the round is over");
        }
    }

    void read_deal(const json::Object& event) {
        const std::int64_t count = required(event, "seats", kEvent).integer("seats");
        if (count < 2 || count > kMaxSeats) {
            throw Error(Errc::BadRecord, "seats must be 2, 3 or 4, not " + quote_number(count));
        }
        seats = static_cast<int>(count);
        if (given(event, "hand") == nullptr) {
            throw Error(Errc::BadArgument, "these are a spectator's events, not a seat's");
        }
        viewer = seat_at(event, "viewer", seats);
        dealer = seat_at(event, "dealer", seats);
        if (given(event, "thong") != nullptr) thong = seat_at(event, "thong", seats);
        cai_ = card_at(event, "cai");
        see(cai_);
        for (const json::Value& card : required(event, "hand", kEvent).array("hand")) {
            was_dealt(viewer, parse_card(card.string("hand")));
        }
        if (hands_[viewer].size() != kWaitingSize || (viewer == dealer && !cai_shown_)) {
            throw Error(Errc::BadRecord, "a hand has 19 cards, and the dealer's the cái as well");
        }
    }

    void read_move(const json::Object& event, std::size_t index, Action verb) {
        const int seat = seat_at(event, "seat", seats);
        const bool as_dealt = verb == Action::Win && moves.empty();
        const Card card = as_dealt ? Card::None : card_at(event, "card");
        Action action = verb;
        if (verb == Action::Discard) action = discard(card);
        if (verb == Action::Eat) action = eat(card_at(event, "with"));
        if (verb == Action::Win && seat != viewer) {
            throw Error(Errc::OutOfTurn, "seat " + std::to_string(seat) + " has declared a win");
        }

        if (verb == Action::Draw) {
            if (drawn_.size() == kLastDraw) throw Error(Errc::BadRecord, "the stock is used up");
            see(card);
            drawn_.push_back(card);
        } else if (seat != viewer && verb == Action::Chiu) {
            for (int copy = 1; copy < kCopies; ++copy) was_dealt(seat, card);
        } else if (seat != viewer && action < Action::Draw) {
            was_dealt(seat, card_of(action));
        }
        moves.push_back({index, seat, action, card, own_faults});
        skipped = false;
    }

    void was_dealt(int seat, Card card) {
        if (seat == dealer && card == cai_ && !cai_shown_) {
            cai_shown_ = true;
            return;
        }
        if (hands_[seat].size() == kWaitingSize) {
            throw Error(Errc::BadRecord, "seat " + std::to_string(seat) + " has too many cards");
        }
        see(card);
        hands_[seat].push_back(card);
    }

    void see(Card card) {
        if (contains(seen_.fours, card)) throw Flaw{Errc::TooManyCopies, kCopies + 1, card}.error();
        seen_.add(set_of(card));
    }

    BySeat<std::vector<Card>> hands_;  ///< As dealt, without the cái.
    std::vector<Card> drawn_;
    Counts seen_;
    Card cai_ = Card::None;
    bool cai_shown_ = false;
};

/// Made-up hands make true moves look like secret faults, so the replay lets faults through, and
/// gives the viewer those that it was told of.
class Replay {
public:
    Replay(const Story& story, const Rules& rules) : story_(story), rules_(rules), lenient_(rules) {
        lenient_.seats = story.seats;
        lenient_.faults = FaultMode::Penalize;
        state_ = deal(lenient_, story.deck(), story.dealer, story.thong);
    }

    SeatKnowledge run() {
        for (const Told& told : story_.moves) read_at(place_of(told.index), [&] { follow(told); });

        const int viewer = story_.viewer;
        own_faults() = story_.own_faults;
        if (state_.phase == Phase::Claim && !is_ahead()) {
            const Claim claim = ask(state_, rules_);
            if (claim.awaits(viewer) && !story_.skipped) {
                state_.claim = claim;
                return knowledge_of(state_, viewer);
            }
            while (state_.phase == Phase::Claim && !is_ahead()) skip(state_.to_act());
            own_faults() = story_.own_faults | (claim.may_win[viewer] ? fault_set(Fault::BoU) : 0);
        }
        if (is_ahead()) throw Error(Errc::OutOfTurn, "the table is about to play for a báo seat");
        if (!state_.is_pending(viewer)) throw refusal(state_, rules_, viewer, Action::Skip);
        return knowledge_of(state_, viewer);
    }

private:
    FaultSet& own_faults() { return state_.seats[story_.viewer].faults; }

    /// Whether the referee has made a move for a báo seat that the events have yet to tell of.
    bool is_ahead() {
        while (next_ < log_.size() && !log_[next_].is_public_move()) ++next_;
        return next_ < log_.size();
    }

    void play(int seat, Action action) {
        // The list is never read, and faults that are taken back would overfill it.
        state_.faults = {};
        apply(state_, lenient_, seat, action, log_);
    }

    void skip(int seat) { play(seat, Action::Skip); }

    void follow(const Told& told) {
        // Nobody took the open card but, if this move is a claim, the seat that makes it.
        const bool claims = told.action == Action::Chiu || told.action == Action::Win;
        if (claims) {
            for (const int seat : state_.pending()) {
                if (state_.phase == Phase::Claim && seat != told.seat) skip(seat);
            }
        } else {
            while (state_.phase == Phase::Claim && !is_ahead()) skip(state_.to_act());
        }
        if (!is_ahead()) {
            own_faults() = told.own_faults;
            if (!accepts(state_, lenient_, told.seat, told.action)) {
                throw Error(Errc::BadRecord,
                            refusal(state_, lenient_, told.seat, told.action).what());
            }
            play(told.seat, told.action);
        }
        if (!is_ahead() || log_[next_].seat != told.seat || log_[next_].action != told.action ||
            log_[next_].card != told.card) {
            throw Error(Errc::BadRecord, "it does not follow from the events before it");
        }
        ++next_;
    }

    const Story& story_;
    const Rules& rules_;
    Rules lenient_;
    State state_;
    Log log_;
    std::size_t next_ = 0;  ///< The first entry of the log that no event has matched.
};

}  // namespace

SeatKnowledge knowledge_from_events(const json::Value& events, const Rules& rules) {
    const Story story(events.array("events"));
    return Replay(story, rules).run();
}

}  // namespace chanfast::bots
