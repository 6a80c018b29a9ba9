// The part that every job on stored rounds shares. Such a job lists its fields with `after_place`,
// and says what rows one record gives.
#pragma once

#include <bit>

#include "eval/job.hpp"
#include "table/table.hpp"

namespace chanfast::eval {

/// `own` after the fields that say where a record came from.
template <std::size_t Size>
constexpr std::array<Field, Size + 3> after_place(const std::array<Field, Size>& own) {
    std::array<Field, Size + 3> all{
        {{"file", Type::Text}, {"line", Type::Integer}, {"record", Type::Integer}}};
    std::ranges::copy(own, all.begin() + 3);
    return all;
}

/// Adds a row to the output, and fills it field by field. What it is not given is null.
class RowOfAnswers {
public:
    RowOfAnswers(Frame& frame, std::size_t origin, Presence rest = Presence::Null);

    RowOfAnswers& skip(std::size_t count = 1) {
        next_ += count;
        return *this;
    }
    RowOfAnswers& skip_to(std::string_view name);
    RowOfAnswers& number(std::int64_t number) {
        frame_.answers[next_].set(row_, number);
        return skip();
    }
    RowOfAnswers& text(std::string_view text) {
        frame_.answers[next_].set(row_, text);
        return skip();
    }
    RowOfAnswers& real(double real) { return number(std::bit_cast<std::int64_t>(real)); }
    RowOfAnswers& flag(bool holds) { return number(holds ? 1 : 0); }
    RowOfAnswers& card(Card card) { return card == Card::None ? skip() : text(short_form(card)); }
    RowOfAnswers& hand(const Hand& hand);
    RowOfAnswers& call(const Call& call, const Rules& rules);
    RowOfAnswers& numbers(std::span<const std::int32_t> all) {
        return text({reinterpret_cast<const char*>(all.data()), all.size_bytes()});
    }
    template <class Write>
    RowOfAnswers& json(const Write& write) {
        if (!frame_.answers[next_].wanted) return skip();
        json::TextWriter out;
        write(out);
        return out.text() == "null" ? skip() : text(out.text());
    }

private:
    Frame& frame_;
    std::size_t row_;
    std::size_t next_ = 0;
};

/// One row of a log of rounds.
struct Record {
    Frame& frame;
    std::size_t origin;
    json::Value fields;
    const Rules* rules;
    std::string_view rules_text;

    /// Throws at a record that is no round.
    Table replay(const Table::Watcher& watch = {}) const {
        return Table::from_record(fields, rules, watch);
    }
    /// What it has under a key that is no record's own, or null. The job must read that key.
    json::Value other(std::string_view key) const;
    RowOfAnswers add_row() const { return {frame, origin}; }
};

class RecordJob : public Job {
public:
    bool reads(std::string_view name) const override;
    bool keeps(std::string_view name) const override;

protected:
    /// The numbering is that of old logs.
    RecordJob(std::span<const Field> fields, Numbering numbering)
        : Job(fields), numbering_(std::move(numbering)) {}

    /// Adds any number of rows. If it throws, they give way to one that has the error.
    virtual void answer(const Record& record) = 0;

private:
    void answer(Frame& frame, const Order& order) final;
    Record record_at(Frame& frame, std::span<const Input* const> inputs, std::size_t row);

    Numbering numbering_;
};

}  // namespace chanfast::eval
