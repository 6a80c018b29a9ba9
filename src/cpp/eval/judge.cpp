// The answers of `eval` and `audit`. The batch's stages read a frame's columns, and its kernels
// write the answers' columns.
#include <algorithm>
#include <numeric>

#include "base/keys.hpp"
#include "eval/audit.hpp"
#include "eval/hands.hpp"
#include "eval/job.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

// clang-format off
enum class Role : std::uint8_t {
    Hand, Melds, Card, Source, Thong, DiaU, PhaThien, Rules, Call, Paid,
};
enum class Key : std::uint8_t {
    Chan, Ca, BaDau, Que, Distance, Waits, Win, Cuoc, Base, Ga, Total,
    Outcome, CallTotal, Due, PaidRight,
};
// clang-format on
constexpr auto kAnswers = std::to_array<Field>({
    {"chan", Type::Cards, kTable | kJson},
    {"ca", Type::Ca, kTable | kJson},
    {"ba_dau", Type::BaDau, kTable | kJson},
    {"que", Type::Cards, kTable | kJson},
    {"distance", Type::Small},
    {"waits", Type::Cards},
    {"win", Type::Flag},
    {"cuoc", Type::Call, kEveryForm, "source"},
    {"base", Type::Points, kEveryForm, "source"},
    {"ga", Type::Points, kEveryForm, "source"},
    {"total", Type::Points, kEveryForm, "source"},
    {"outcome", Type::Text},
    {"call_total", Type::Integer},
    {"due", Type::Integer},
    {"paid_right", Type::Flag, kEveryForm, "paid"},
});

template <class Enum>
constexpr std::size_t place_of(Enum member) {
    return static_cast<std::size_t>(member);
}

/// One frame on its way through a judge.
struct Work {
    Frame& frame;
    std::array<Column, kRoles.size()> inputs{};
    std::array<bool, kRoles.size()> has_input{};
    std::forward_list<std::vector<Cell>> merged{};
    PackedRows hands{};
    std::vector<Cell> rules{};  ///< Of each row, if any row has its own.
    Column rules_column{};
    std::vector<Presence> good{}, scored{};
    std::vector<std::uint8_t> right{};  ///< In an audit.
    std::forward_list<std::vector<Word>> spare{};

    bool has(Role role) const { return has_input[place_of(role)]; }
    const Column& in(Role role) const { return inputs[place_of(role)]; }
    Answer& out(Key key) const { return frame.answers[place_of(key)]; }
    bool wants(std::initializer_list<Key> keys) const {
        return std::ranges::any_of(keys, [&](Key key) { return out(key).wanted; });
    }
    /// Where a kernel is to write one word of an answer, whether or not that is wanted.
    Word* room(Key key, std::vector<Word> Answer::* word = &Answer::low) {
        return (out(key).wanted ? out(key).*word : spare.emplace_front(frame.rows)).data();
    }
    void give(std::initializer_list<Key> keys, const std::vector<Presence>& states) const {
        for (const Key key : keys) {
            if (out(key).wanted) out(key).states = states;
        }
    }
    /// Those of some rows that are good, and for which `holds(row)`.
    template <class Holds>
    std::vector<Presence> where(std::vector<Presence> rows, const Holds& holds) const {
        for (std::size_t row = 0; Presence& state : rows)
            state = holds(row++) ? state : Presence::Absent;
        return rows;
    }
    void note_problems() {
        good.assign(frame.rows, Presence::Given);
        for (const auto& each : frame.problems) good[each.first] = Presence::Absent;
    }
};

class Judge final : public Job {
public:
    explicit Judge(Judging settings)
        : Job(std::span(kAnswers).first(settings.audit ? kAnswers.size() : place_of(Key::Outcome)),
              settings.rules),
          settings_(std::move(settings)) {
        std::ranges::copy(kRoles, names_.begin());
        for (const auto& [role, name] : settings_.columns) {
            if (!find_key<Role>(kRoles, role)) {
                throw Error(Errc::BadArgument,
                            "a column can stand for " + list_keys(kRoles) + ", not " + quote(role));
            }
            // A column that is given one role loses the one that it had by its name.
            std::ranges::replace(names_, plain_name(name), std::string());
        }
        for (const auto& [role, name] : settings_.columns) {
            names_[static_cast<std::size_t>(std::ranges::find(kRoles, role) - kRoles.begin())] =
                plain_name(name);
        }
        if (!settings_.audit) names_[place_of(Role::Call)] = names_[place_of(Role::Paid)] = "";
    }

    bool reads(std::string_view name) const override { return !role_of(name).empty(); }

    std::string_view role_of(std::string_view name) const override {
        const std::string plain = plain_name(name);
        const auto found = plain.empty() ? names_.end() : std::ranges::find(names_, plain);
        return found != names_.end() ? kRoles[static_cast<std::size_t>(found - names_.begin())]
                                     : "";
    }

private:
    std::string name_of(Role role) const {
        const auto given = settings_.columns.find(std::string(kRoles[place_of(role)]));
        return quote(given != settings_.columns.end() ? given->second : kRoles[place_of(role)]);
    }

    Error missing(Role role) const { return {Errc::Malformed, "the row has no " + name_of(role)}; }

    void answer(Frame& frame, const Order& order) override {
        Work work{frame};
        frame.origins.resize(frame.rows);
        std::iota(frame.origins.begin(), frame.origins.end(), 0);
        for (Answer& each : frame.answers) each.resize(frame.rows);
        find_inputs(work);

        Typist typist(settings_.numbering);
        const Column cards = typist.hands(frame, work.in(Role::Hand));
        const Column melds =
            work.has(Role::Melds) ? typist.melds(frame, work.in(Role::Melds)) : Column{};
        work.hands = PackedRows(frame, cards, melds, missing(Role::Hand));
        read_rules(work);
        std::optional<OccasionRows> occasions;
        work.scored.resize(frame.rows);
        if (work.has(Role::Source)) {
            const batch::Occasions columns{typist.cards(frame, work.in(Role::Card)),
                                           work.in(Role::Source), work.in(Role::Thong),
                                           work.in(Role::DiaU), work.in(Role::PhaThien)};
            work.note_problems();
            occasions.emplace(frame, columns, work.hands, work.scored = work.good);
        }
        for (std::size_t row = 0; settings_.audit && row < frame.rows; ++row) {
            if (work.scored[row] != Presence::Given) frame.refuse(row, missing(Role::Source));
        }
        work.note_problems();

        const auto is_unscored = [&](std::size_t row) {
            return work.scored[row] != Presence::Given;
        };
        answer_shapes(work, order.brief ? work.where(work.good, is_unscored) : work.good);
        work.right.resize(frame.rows);
        if (occasions && has_any(work.scored)) answer_scores(work, occasions->columns());
        spell_hands(work, order.form);
        if (settings_.only_wrong) keep_wrong(work);
    }

    /// Several columns may have one role, such as `hand` and `Hand`, if no row fills two.
    void find_inputs(Work& work) const {
        Frame& frame = work.frame;
        work.inputs.fill({.rows = frame.rows});
        for (Input& input : frame.columns) {
            const std::string_view name = role_of(input.name);
            const std::optional<std::size_t> role = find_key<std::size_t>(kRoles, name);
            if (!role) continue;
            input.leads = role == place_of(Role::Hand);
            const Column other = std::exchange(work.inputs[*role], input.column);
            if (!std::exchange(work.has_input[*role], true)) continue;
            std::vector<Cell>& both = work.merged.emplace_front(frame.rows);
            for (std::size_t row = 0; row < frame.rows; ++row) {
                const bool given = !is_missing(tidied(other[row]));
                both[row] = given ? other[row] : input.column[row];
                if (given && !is_missing(tidied(input.column[row])))
                    frame.refuse(row,
                                 {Errc::Ambiguous, "two columns give the " + std::string(name)});
            }
            work.inputs[*role] = frame.column_of(both);
        }
    }

    void read_rules(Work& work) {
        if (!work.has(Role::Rules)) return;
        work.rules.assign(work.frame.rows, &rules_);
        for (std::size_t row = 0; row < work.frame.rows; ++row) {
            const Cell cell = tidied(work.in(Role::Rules)[row]);
            if (!is_missing(cell))
                work.frame.try_row(row, [&] { work.rules[row] = &rules_in(cell).rules; });
        }
        work.rules_column = work.frame.column_of(work.rules);
    }

    const Rules& rules_at(const Work& work, std::size_t row) const {
        return work.rules.empty() ? rules_ : **work.rules[row].as<const Rules*>();
    }

    batch::RulesByRow rules_of(const Work& work) const {
        for (std::size_t row = 1; row < work.rules.size(); ++row) {
            if (&rules_at(work, row) != &rules_at(work, 0)) return work.rules_column;
        }
        return rules_at(work, 0);
    }

    void answer_shapes(Work& work, const std::vector<Presence>& shaped) const {
        if (!has_any(shaped)) return;
        const auto is_waiting = [&](std::size_t row) {
            return work.hands[row].size() == kWaitingSize;
        };
        const std::vector<Presence> waiting = work.wants({Key::Waits, Key::Win})
                                                  ? work.where(shaped, is_waiting)
                                                  : std::vector<Presence>();
        if (work.wants({Key::Waits}) && has_any(waiting)) {
            batch::waits(work.hands.only(waiting), rules_of(work), work.room(Key::Waits), 1);
            work.give({Key::Waits}, waiting);
        }
        const batch::Hands hands = work.hands.only(shaped);
        if (work.wants({Key::Chan, Key::Ca, Key::BaDau, Key::Que})) {
            batch::decompose(hands,
                             {work.room(Key::Chan), work.room(Key::Chan, &Answer::high),
                              work.room(Key::Ca), work.room(Key::BaDau), work.room(Key::Que)},
                             1);
            work.give({Key::Chan, Key::Ca, Key::BaDau, Key::Que}, shaped);
        }
        if (!work.wants({Key::Distance, Key::Win})) return;
        std::vector<std::uint8_t> distances(hands.rows);
        batch::distance(hands, distances.data(), 1);
        if (Answer& out = work.out(Key::Distance); out.wanted) {
            std::ranges::copy(distances, out.low.begin());
            std::ranges::transform(
                shaped, distances, out.states.begin(), [](Presence state, auto distance) {
                    return state == Presence::Given && distance == kNoDistance ? Presence::Null
                                                                               : state;
                });
        }
        if (Answer& out = work.out(Key::Win); out.wanted) {
            std::ranges::transform(distances, out.low.begin(),
                                   [](auto each) { return each == 0 ? 1U : 0U; });
            out.states = work.where(
                shaped, [&](std::size_t row) { return waiting[row] != Presence::Given; });
        }
    }

    void answer_scores(Work& work, const batch::Occasions& occasions) {
        if (!settings_.audit && !work.wants({Key::Win, Key::Cuoc, Key::Base, Key::Ga, Key::Total}))
            return;
        Frame& frame = work.frame;
        std::vector<std::uint8_t> wins(frame.rows);
        const batch::Scores scores{wins.data(),          work.room(Key::Base),
                                   work.room(Key::Ga),   work.room(Key::Total),
                                   work.room(Key::Cuoc), work.room(Key::Cuoc, &Answer::high)};
        batch::score(work.hands.only(work.scored), occasions, rules_of(work), scores, 1);
        work.give({Key::Cuoc, Key::Base, Key::Ga, Key::Total},
                  work.where(work.scored, [&](std::size_t row) { return wins[row] != 0; }));
        Answer& win = work.out(Key::Win);
        for (std::size_t row = 0; row < frame.rows; ++row) {
            if (work.scored[row] != Presence::Given) continue;
            win.set(row, wins[row]);
            if (!settings_.audit && !any(scores.named[row] & kHouseCuoc)) continue;
            const Score held{{scores.named[row], scores.repeats[row]},
                             scores.base[row],
                             scores.ga[row],
                             scores.total[row]};
            frame.note_call(row, held.call, rules_at(work, row));
            if (settings_.audit) frame.try_row(row, [&] { audit(work, row, held); });
        }
        for (const auto& each : frame.problems) {
            for (Answer& answer : frame.answers) {
                if (answer.wanted) answer.states[each.first] = Presence::Absent;
            }
        }
    }

    void audit(Work& work, std::size_t row, const Score& held) {
        if (!work.has(Role::Call) && !work.has(Role::Paid)) {
            throw Error(Errc::Malformed, "the row has neither " + name_of(Role::Call) + " nor " +
                                             name_of(Role::Paid));
        }
        // In CSV an empty cell is text, so one that is missing was cut off, and may not have been
        // empty.
        for (const Role role : {Role::Thong, Role::DiaU, Role::PhaThien, Role::Rules, Role::Call}) {
            if (work.frame.untyped && work.has(role) && is_missing(work.in(role)[row]))
                throw Error(Errc::Ambiguous, "the row ends before its " + name_of(role));
        }
        const Cell call = tidied(work.in(Role::Call)[row]);
        const Verdict verdict = auditor_.judge(held, work.has(Role::Call) ? &call : nullptr,
                                               tidied(work.in(Role::Paid)[row]),
                                               rules_at(work, row), work.frame.findings);
        work.out(Key::Outcome).set(row, key_of(verdict.outcome));
        work.out(Key::CallTotal).set(row, verdict.called);
        work.out(Key::Due).set(row, verdict.due);
        if (verdict.paid_right) work.out(Key::PaidRight).set(row, *verdict.paid_right ? 1 : 0);
        work.right[row] = verdict.is_right() ? 1 : 0;
    }

    /// A line of text starts with the whole hand, and the rows of a bare array become hands too.
    static void spell_hands(Work& work, Form form) {
        Frame& frame = work.frame;
        for (Input& input : frame.columns) {
            if (!input.leads || (form != kText && input.column.layout != batch::Layout::Matrix))
                continue;
            const Column& given = frame.replaced.emplace_front(input.column);
            input.cells.resize(frame.rows);
            for (std::size_t row = 0; row < frame.rows; ++row) {
                const Cell cell = input.cells[row] = given[row];
                const auto* text = cell.as<std::string_view>();
                const bool whole =
                    text != nullptr && (text->find('[') != std::string_view::npos ||
                                        is_missing(tidied(work.in(Role::Melds)[row])));
                if (whole || is_missing(tidied(cell)) || work.good[row] != Presence::Given)
                    continue;
                input.cells[row] = frame.keep(format_hand(work.hands[row]));
            }
            frame.show_cells(input);
        }
    }

    static void keep_wrong(Work& work) {
        Frame& frame = work.frame;
        std::erase_if(frame.origins, [&](std::uint32_t row) { return work.right[row] != 0; });
        const auto keep = [&](auto& values) {
            for (std::size_t row = 0; row < std::min(values.size(), frame.origins.size()); ++row)
                values[row] = values[frame.origins[row]];
        };
        for (Answer& answer : frame.answers) {
            keep(answer.states);
            keep(answer.low);
            keep(answer.high);
        }
    }

    Judging settings_;
    std::array<std::string, kRoles.size()> names_;
    Auditor auditor_;
};

}  // namespace

std::unique_ptr<Job> make_judge(Judging settings) {
    return std::make_unique<Judge>(std::move(settings));
}

}  // namespace chanfast::eval
