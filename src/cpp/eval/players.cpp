#include "eval/players.hpp"

#include "eval/records.hpp"
#include "table/reading.hpp"

namespace chanfast::eval {
namespace {

/// `hand`, `card` and `stock` are as the seat found them: its own, the open one, and those left.
constexpr auto kChoiceFields = after_place(std::to_array<Field>({
    {"seat", Type::Small},
    {"player", Type::Text},
    {"step", Type::Integer},
    {"move", Type::Text},
    {"best", Type::Text},
    {"loss", Type::Real},
    {"low", Type::Real},
    {"high", Type::Real},
    {"mistake", Type::Flag},
    {"value", Type::Real},
    {"hand", Type::Text},
    {"card", Type::Text},
    {"stock", Type::Small},
    {"whole_record", Type::Json, kText},
}));
constexpr auto kNoFields = after_place(std::array<Field, 0>{});

/// The keys that may name a record's players. A later one overrules an earlier.
constexpr auto kNameKeys = std::to_array<std::string_view>({"bots", "players"});

std::optional<std::string> name_in(const json::Value& value) {
    if (value.is<std::nullptr_t>()) return std::nullopt;
    if (value.is<std::int64_t>()) return std::to_string(value.integer(""));
    if (const auto* huge = std::get_if<json::Other>(&value.data)) return huge->text;
    return value.string("a name");
}

/// A seat that has no name goes by its number, and by "seat 2" where 2 could be a player's id.
std::vector<std::string> names_in(const Record& record, const Table& table) {
    std::vector<std::string> names(static_cast<std::size_t>(table.rules().seats));
    const bool has_ids =
        !read_at("players", [&] { return record.other("players"); }).is<std::nullptr_t>();
    for (int seat = 0; std::string& name : names)
        name = (has_ids ? "seat " : "") + std::to_string(seat++);
    for (const std::string_view key : kNameKeys) {
        read_at(key, [&] {
            const json::Value given = record.other(key);
            if (given.is<std::nullptr_t>()) return;
            const json::Array& list = given.array("it");
            if (list.size() != names.size()) {
                throw Error(Errc::BadRecord, std::to_string(names.size()) +
                                                 " seats need as many names, not " +
                                                 std::to_string(list.size()));
            }
            for (std::size_t seat = 0; seat < list.size(); ++seat)
                names[seat] = name_in(list[seat]).value_or(names[seat]);
        });
    }
    return names;
}

class PlayerJob : public RecordJob {
public:
    bool reads(std::string_view name) const override {
        return RecordJob::reads(name) || std::ranges::count(kNameKeys, name) != 0;
    }
    bool keeps(std::string_view name) const override {
        return name != "result" && RecordJob::keeps(name);
    }

protected:
    using RecordJob::RecordJob;
};

class Reviewer final : public PlayerJob {
public:
    Reviewer(Numbering numbering, std::optional<std::string> player, const ReviewEffort& effort)
        : PlayerJob(kChoiceFields, std::move(numbering)),
          player_(std::move(player)),
          effort_(effort) {}

private:
    void answer(const Record& record) override {
        const Table table = record.replay();
        const Rules& rules = table.rules();
        const std::vector<std::string> names = names_in(record, table);
        BySeat<bool> seats{};
        std::ranges::transform(names, seats.begin(), [&](const std::string& name) {
            return !player_ || name == player_;
        });
        for (const auto& [step, best, value, loss, low, high] : review(table, seats, effort_)) {
            const auto& state = step.before;
            RowOfAnswers row = record.add_row();
            row.number(step.seat).text(names[static_cast<std::size_t>(step.seat)]);
            row.number(step.number).text(format_move(step.move, rules));
            row.text(format_move(best, rules)).real(loss).real(low).real(high).flag(low > 0);
            row.real(value).hand(state.seats[step.seat].hand).card(state.open_card());
            row.number(kStockSize - state.drawn);
            if (low > 0) row.json([&](json::Writer& out) { table.write_record(out); });
        }
    }

    std::optional<std::string> player_;
    ReviewEffort effort_;
};

class Rater final : public PlayerJob {
public:
    Rater(Numbering numbering, std::shared_ptr<SharedRating> total)
        : PlayerJob(kNoFields, std::move(numbering)), total_(std::move(total)) {}

    bool keeps(std::string_view /*name*/) const override { return false; }

private:
    void answer(const Record& record) override {
        const Table table = record.replay();
        const std::vector<std::string> names = names_in(record, table);
        Frame& frame = record.frame;
        if (!table.is_over()) {
            ++frame.findings["unfinished"].first;
            return;
        }
        const std::int64_t number = frame.before + static_cast<std::int64_t>(record.origin) + 1;
        const Rating round = Rating::of_round(table, names, frame.file, number);
        const std::scoped_lock lock(total_->mutex);
        total_->rating.add(round);
    }

    std::shared_ptr<SharedRating> total_;
};

}  // namespace

std::unique_ptr<Job> make_reviewer(Numbering numbering, std::optional<std::string> player,
                                   const ReviewEffort& effort) {
    return std::make_unique<Reviewer>(std::move(numbering), std::move(player), effort);
}

std::unique_ptr<Job> make_rater(Numbering numbering, std::shared_ptr<SharedRating> total) {
    return std::make_unique<Rater>(std::move(numbering), std::move(total));
}

}  // namespace chanfast::eval
