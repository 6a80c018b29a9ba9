// Answers as Python's objects, for pandas and for dicts of arrays.
#pragma once

#include <bit>

#include "eval/spelling.hpp"
#include "python/convert.hpp"

namespace chanfast::python {

/// Makes Python's lists of cards and dicts of cước. For speed, equal ones mostly share one object.
class ObjectMaker {
public:
    ObjectMaker(std::size_t rows, std::span<const std::string> house_keys)
        : recent_(std::bit_ceil(std::min<std::size_t>(rows + 1, 1 << 18))) {
        for (const CuocFacts& each : kCuocFacts) no_cuoc_[py::str(each.key)] = 0;
        for (const std::string& key : house_keys) no_cuoc_[py::str(key)] = 0;
    }

    py::object operator()(const eval::Frame& frame, const eval::Answer& answer, std::size_t row) {
        const bool is_call = answer.field.type == eval::Type::Call;
        if (is_call && any(answer.low[row] & kHouseCuoc))
            return call(answer.call(row), frame.rules_at(row));
        const auto value = static_cast<std::uint64_t>(answer.number(row));
        auto& [key, object] = recent_[(value * 0x9E3779B97F4A7C15 >> 40) & (recent_.size() - 1)];
        if (object && key == value) return object;
        key = value;
        return object = is_call ? py::object(call(answer.call(row), frame.rules_at(row)))
                                : cards(answer, row);
    }

private:
    py::dict call(const Call& call, const Rules& rules) const {
        py::dict counts = no_cuoc_.attr("copy")();
        for (const Cuoc cuoc : CuocIn{call.named})
            counts[py::str(key_of(cuoc, rules))] = call[cuoc];
        return counts;
    }

    py::object cards(const eval::Answer& answer, std::size_t row) {
        std::array<char, kKinds + 16> codes{};
        const char* const end = eval::CardItems::of(answer.field.type)
                                    .put(codes.data(), answer.low[row], answer.high[row]);
        py::list list(end - codes.data());
        for (Py_ssize_t i = 0; const char each : std::string_view(codes.data(), end)) {
            const auto code = static_cast<std::uint8_t>(each);
            if (!texts_[code]) texts_[code] = py::str(eval::CardItems::text(code));
            PyList_SET_ITEM(list.ptr(), i++, texts_[code].inc_ref().ptr());
        }
        return list;
    }

    std::vector<std::pair<std::uint64_t, py::object>> recent_;
    py::dict no_cuoc_;
    std::array<py::object, eval::CardItems::kCodes> texts_;
};

}  // namespace chanfast::python
