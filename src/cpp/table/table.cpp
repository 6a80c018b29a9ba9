#include "table/table.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "hand/phrases.hpp"

namespace chanfast {
namespace {

/// Enough for most rounds, so that a move seldom allocates.
constexpr std::size_t kUsualLogSize = 128;

}  // namespace

Deck seeded_deck(std::uint64_t seed) {
    SplitMix64 random(seed);
    return shuffled_deck(random);
}

Deck make_deck(std::span<const Card> cards) {
    if (cards.size() != kDeckSize) {
        throw Error(Errc::WrongSize,
                    "a deck has 100 cards, but this one has " + std::to_string(cards.size()));
    }
    std::array<int, kKinds> copies{};
    for (const Card card : cards) {
        if (!is_card_id(id_of(card))) throw Flaw{Errc::BadCard, id_of(card)}.error();
        ++copies[static_cast<std::size_t>(card)];
    }
    for (const Card card : cards) {
        const int count = copies[static_cast<std::size_t>(card)];
        if (count > kCopies) throw Flaw{Errc::TooManyCopies, count, card}.error();
    }
    Deck deck{};
    std::ranges::copy(cards, deck.begin());
    return deck;
}

Table::Table(const Rules& rules, const Deck& deck, std::int64_t dealer, OptionalSeat thong)
    : rules_(rules),
      deck_(make_deck(deck)),
      state_(deal(rules, deck, checked_seat(dealer, "dealer"),
                  thong ? checked_seat(*thong, "thong") : kNoSeat)) {
    log_.reserve(kUsualLogSize);
}

void Table::refuse_seat(std::int64_t seat, std::string_view what) const {
    throw Error(Errc::BadArgument, std::string(what) + " must be from 0 to " +
                                       std::to_string(rules_.seats - 1) + ", not " +
                                       quote_number(seat));
}

Move Table::default_move(std::int64_t seat) const {
    const int mover = checked_seat(seat);
    if (!state_.is_pending(mover)) throw refusal(state_, rules_, mover, Action::Skip);
    return chanfast::default_move(state_, rules_, mover);
}

int Table::first_prompt() const {
    // The count of rounds wraps so that a prompt fits 31 bits.
    return static_cast<int>(match_round_ % 1'000'000) * kPromptsInRound;
}

int Table::prompt_in(const State& state, std::span<const LogEntry> log, int seat) const {
    // The seat's own answer counts from when it is received, since when it is applied depends on
    // who else was asked.
    const bool answered = state.claim.has_answered(seat) && state.card_lies_open();
    const auto seen = static_cast<int>(
        std::ranges::count_if(log, [](const LogEntry& entry) { return entry.is_public_move(); }));
    return first_prompt() + (2 * seen) + (answered ? 1 : 0) + (state.phase == Phase::Over ? 2 : 0);
}

int Table::prompt(std::int64_t seat) const { return prompt_in(state_, log_, checked_seat(seat)); }

void require_prompt(int seat, std::int64_t quoted, int prompt) {
    if (quoted == prompt) return;
    throw because(Errc::StalePrompt, "stale_prompt", {},
                  "the move answers prompt " + quote_number(quoted) + ", but seat " +
                      std::to_string(seat) + " is at prompt " + std::to_string(prompt));
}

int Moment::prompt(int seat) const { return table->prompt_in(state, log, seat); }
bool Moment::is_over() const { return !held && table->is_over(); }

std::int64_t Moment::pot() const {
    const BySeat<std::int32_t> paid = pot_paid(state, table->rules());
    return std::reduce(paid.begin(), paid.end(), table->pot_carried_);
}

Moment Table::moment(std::int64_t served) const {
    Moment then = moment();
    if (then.holds <= served) return then;

    auto laid = log_.end();
    while (then.holds > served) then.holds -= (--laid)->kind == LogEntry::Kind::Opened ? 1 : 0;
    then.log = {log_.begin(), laid};
    then.held = true;
    if (laid + 1 != log_.end()) {
        const State dealt = deal(rules_, deck_, state_.dealer, state_.thong);
        then.state = replay_to_hold(dealt, rules_, log_, served);
    }
    then.state.phase = Phase::Claim;
    then.state.claim = {};
    return then;
}

int Table::holds() const {
    return static_cast<int>(std::ranges::count_if(
        log_, [](const LogEntry& entry) { return entry.kind == LogEntry::Kind::Opened; }));
}

void Table::play(std::int64_t seat, const Move& move, std::optional<std::int64_t> prompt) {
    const int mover = checked_seat(seat);
    const Action action = action_with_code(code_of(move.action));
    if (prompt && !has_ended()) require_prompt(mover, *prompt, this->prompt(mover));
    if (!accepts(state_, rules_, mover, action)) throw refusal(state_, rules_, mover, action);
    if (action != Action::MakeCall) {
        apply(state_, rules_, mover, action, log_);
        return;
    }
    apply(state_, rules_, mover, {action, make_call(counts_of(move.call), rules_)}, log_);
    call_text_ = format_move({action, state_.call}, rules_);
}

void Table::play_text(std::int64_t seat, std::string_view move,
                      std::optional<std::int64_t> prompt) {
    // Only the winner's call is read by its hand, or a refusal could tell another seat what it
    // holds.
    const bool calls = state_.phase == Phase::Calling && seat == state_.turn;
    const Move parsed =
        calls ? parse_move(move, rules_, state_.held) : parse_move(move, *vocabulary_of(rules_));
    play(seat, parsed, prompt);
    if (parsed.action == Action::MakeCall)
        call_text_ = format_call_as_written(move, state_.call, rules_);
}

void Table::play_for(int seat, const Move& move, Absence why) {
    const auto answered = static_cast<std::int16_t>(prompt(seat) - first_prompt());
    play(seat, move);
    made_for_.push_back({static_cast<std::int8_t>(seat), move.action, why, answered});
}

bool Table::was_made_for(int seat, Action action, int seen) const {
    return std::ranges::any_of(made_for_, [&](const MadeMove& made) {
        return made.seat == seat && made.action == action && made.prompt / 2 == seen;
    });
}

void Table::report(std::int64_t seat, Fault fault) {
    const int culprit = checked_seat(seat);
    if (static_cast<int>(fault) >= kFaultCount || !contains(kReportedFaults, fault)) {
        throw Error(Errc::BadArgument,
                    "only trai_vi and sai_cua are reported: the table sees other faults itself");
    }
    if (has_ended()) throw refusal(state_, rules_, culprit, Action::Skip);
    if (rules_.faults != FaultMode::Penalize) {
        throw Error(Errc::IllegalMove, "a fault can be reported only where faults is 'penalize'");
    }
    if (std::ranges::count(state_.claim.answers, Action::Win) != 0 || state_.claimant != kNoSeat) {
        throw Error(Errc::IllegalMove, "a fault cannot be reported once a win is declared");
    }
    chanfast::report(state_, culprit, fault, log_);
}

Occasion Table::winning_occasion() const {
    const Card card = state_.open_card();
    const auto holds = [&](Cuoc cuoc) { return contains(state_.held.named, cuoc); };
    return {card, card == Card::None ? Source::Dealt : source_for(state_, state_.claimant),
            holds(Cuoc::Thong), holds(Cuoc::DiaU), holds(Cuoc::PhaThien)};
}

void Table::abandon() {
    is_void_ = !is_over();
    state_.phase = Phase::Over;
}

std::optional<Result> Table::result() const {
    if (!is_over()) return std::nullopt;
    return settle(state_, rules_);
}

}  // namespace chanfast
