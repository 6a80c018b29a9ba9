// Why a move is refused. A message depends only on what the seat that moved may know: it never
// says who is pending, nor whether a claim is under way that this seat was not asked for.
#include <bit>
#include <string>

#include "hand/phrases.hpp"
#include "table/legal.hpp"

namespace chanfast {
namespace {

class Refusal {
public:
    Refusal(const State& state, const Rules& rules, int seat, Action action)
        : state_(state), rules_(rules), own_(state.seats[seat]), seat_(seat), action_(action) {}

    Error error() const {
        if (state_.phase == Phase::Over) return because(Errc::RoundOver, "round_over");
        if (!state_.is_pending(seat_)) {
            return because(Errc::OutOfTurn, "out_of_turn", {},
                           "seat " + std::to_string(seat_) + " has no move to make now");
        }
        const Action verb = verb_of(action_);
        const bool owes_discard =
            state_.open_card() == Card::None && state_.phase != Phase::Calling;
        if (verb == Action::Discard && owes_discard) return of_discard();
        if (verb == Action::Eat && state_.phase == Phase::Turn) return of_eat();
        if (verb == Action::Chiu && state_.card_lies_open()) return of_chiu();
        if (verb == Action::Win && may_declare(state_, seat_)) return of_win();
        return illegal(what_is_owed());
    }

private:
    Error of_discard() const {
        const Card card = card_of(action_);
        if (!contains(own_.hand.concealed.held(), card)) return illegal("card_not_held", card);
        return faulty(discard_faults(own_.history, FirstFault(card)).fault);
    }

    Error of_eat() const {
        const Card card = card_of(action_);
        const Card open = state_.open_card();
        if (rank_of(card) != rank_of(open)) {
            return illegal("other_rank", open);
        }
        if (!contains(own_.hand.concealed.held(), card)) return illegal("card_not_held", card);
        if (own_.hand.concealed.size() == 1) return illegal("no_card_left");
        return faulty(eat_faults(own_, open, rules_, FirstFault(card)).fault);
    }

    Error of_chiu() const {
        const Card open = state_.open_card();
        if (!contains(own_.hand.concealed.exactly_three(), open)) {
            return illegal("chiu_needs_three", open);
        }
        if (state_.drawn == kLastDraw) return illegal("last_card");
        if (own_.hand.concealed.held() == set_of(open)) return illegal("no_card_left");
        if (can_chiu(own_, open, rules_)) return illegal("claim_is_past");
        return faulty(chiu_faults(own_.history, set_of(open), FirstFault(open)).fault);
    }

    Error of_win() const {
        const FaultSet spoiling = spoiling_faults(own_, state_.open_card());
        if (spoiling == 0 || holding(state_, rules_, seat_) == Call{}) return faulty(Fault::ULao);
        return faulty(static_cast<Fault>(std::countr_zero(spoiling)));
    }

    PhraseKey what_is_owed() const {
        switch (state_.phase) {
            case Phase::Claim: return "must_answer";
            case Phase::Turn:
                return state_.fresh ? PhraseKey("must_eat_or_pass") : PhraseKey("must_eat_or_draw");
            case Phase::Calling: return "must_call";
            default: return "must_discard";
        }
    }

    /// A move that is possible, and is no fault itself, is refused for what it would lead to.
    Error faulty(std::optional<Fault> fault) const {
        if (!fault) return illegal("only_faults_left");
        const FaultText& text = text_of(*fault);
        Error error(Errc::Fault, context() + ": " + std::string(text.name) + " (" +
                                     std::string(text.key) + "). " + std::string(text.english));
        error.fault = fault;
        error.reason = "fault";
        error.particulars = {{"fault", text.key}};
        return error;
    }

    Error illegal(PhraseKey reason, Card card = Card::None) const {
        Particulars particulars;
        if (card != Card::None) particulars.emplace_back("card", short_form(card));
        return because(Errc::IllegalMove, reason, particulars, context());
    }

    std::string context() const {
        return "seat " + std::to_string(seat_) + " cannot " + format_move(action_);
    }

    const State& state_;
    const Rules& rules_;
    const Seat& own_;
    int seat_;
    Action action_;
};

}  // namespace

Error refusal(const State& state, const Rules& rules, int seat, Action action) {
    return Refusal(state, rules, seat, action).error();
}

}  // namespace chanfast
