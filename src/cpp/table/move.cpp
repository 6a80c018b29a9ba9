#include "table/move.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "hand/score.hpp"
#include "text/lexer.hpp"
#include "text/text.hpp"

namespace chanfast {
namespace {

constexpr auto kVerbs = std::to_array({Action::Discard, Action::Eat, Action::Draw, Action::Pass,
                                       Action::Win, Action::Chiu, Action::Skip, Action::MakeCall});
constexpr auto kVerbKeys = std::to_array<std::string_view>(
    {"discard", "eat", "draw", "pass", "win", "chiu", "skip", "call"});

/// A short cut through what `format_move` writes, but for calls. None for any other text.
Action action_as_written(std::string_view text) {
    for (std::size_t i = 0; kVerbs[i] != Action::MakeCall; ++i) {
        const std::string_view key = kVerbKeys[i];
        if (!text.starts_with(key.front()) || !text.starts_with(key)) continue;
        const std::string_view rest = text.substr(key.size());
        if (kVerbs[i] > Action::Eat) return rest.empty() ? kVerbs[i] : Action::None;
        const Card card = rest.starts_with(' ') ? card_as_written(rest.substr(1)) : Card::None;
        if (card != Card::None) return kVerbs[i] == Action::Eat ? eat(card) : discard(card);
    }
    return Action::None;
}

Action verb_with_key(std::string_view text, std::string_view word) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    for (std::size_t i = 0; i < kVerbs.size(); ++i) {
        if (std::ranges::equal(word, kVerbKeys[i], {}, lower)) return kVerbs[i];
    }
    text::refuse(Errc::UnknownWord, text, word, "unknown_move");
}

}  // namespace

Action action_with_code(std::int64_t code) {
    if (code >= 0 && code < kActionCount) return static_cast<Action>(code);
    throw Error(Errc::BadArgument, quote_number(code) + " is not the code of a move");
}

std::string_view key_of(Action action) {
    // The first two verbs have a code for each card, and the rest one each.
    const int code = code_of(action);
    const int index = action < Action::Draw ? code / kKinds : code - code_of(Action::Draw) + 2;
    return kVerbKeys.at(static_cast<std::size_t>(index));
}

Call read_call(std::string_view text, const Rules& rules, const Call& held) {
    text::check_length(text);
    const std::optional<std::vector<Cuoc>> keys = cuoc_keys_in(text, rules);
    if (!keys) return parse_call(text, rules, held);
    CuocCounts counts{};
    for (const Cuoc cuoc : *keys) ++counts[static_cast<std::size_t>(cuoc)];
    return make_call(counts, rules);
}

Move parse_move(std::string_view text, const Rules& rules, const Call& held) {
    if (const Action action = action_as_written(text); action != Action::None) return action;
    text::check_length(text);
    std::string_view rest = text;
    const text::Token word = text::take_token(rest);
    if (word.kind == text::Kind::End) throw because(Errc::Malformed, "empty_move");
    const Action verb = verb_with_key(text, word.text);

    const text::Token next = text::peek_token(rest);
    const bool bare = next.kind == text::Kind::End;
    if (verb > Action::Eat && verb != Action::MakeCall) {
        if (!bare) text::refuse(Errc::Malformed, text, next.text, "after_move");
        return verb;
    }
    if (bare && verb != Action::MakeCall) {
        text::refuse(Errc::Malformed, text, word.text, "move_needs_card");
    }
    // Blanking the verb, not cutting it off, keeps the positions in error messages right.
    std::string tail(text);
    tail.replace(static_cast<std::size_t>(word.text.data() - text.data()), word.text.size(),
                 word.text.size(), ' ');
    if (verb == Action::MakeCall) return {verb, read_call(tail, rules, held)};
    return verb == Action::Eat ? eat(parse_card(tail)) : discard(parse_card(tail));
}

std::string format_call_as_written(std::string_view move, const Call& call, const Rules& rules) {
    text::take_token(move);
    const std::optional<std::vector<Cuoc>> keys = cuoc_keys_in(move, rules);
    if (!keys) return format_move({Action::MakeCall, call}, rules);
    std::string text(key_of(Action::MakeCall));
    for (const Cuoc cuoc : *keys) text.append(" ").append(key_of(cuoc, rules));
    return text;
}

std::string format_move(const Move& move, const Rules& rules) {
    std::string text(key_of(move.action));
    if (move.action < Action::Draw) text.append(" ").append(short_form(card_of(move.action)));
    if (move.call != Call{}) text.append(" ").append(format_call(move.call, rules, Style::Short));
    return text;
}

}  // namespace chanfast
