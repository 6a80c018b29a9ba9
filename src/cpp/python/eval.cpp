// The private classes through which `chanfast.eval` reads, answers and writes frames. The work on a
// frame is done without the GIL, so that threads can each take one.
#include <pybind11/stl.h>

#include "base/cores.hpp"
#include "base/keys.hpp"
#include "eval/hands.hpp"
#include "eval/job.hpp"
#include "eval/read.hpp"
#include "eval/write.hpp"
#include "python/answer_objects.hpp"
#include "python/bindings.hpp"
#include "python/columns.hpp"
#include "python/gil.hpp"
#include "python/job.hpp"

namespace chanfast::python {

/// A frame, and the objects whose data its columns show.
struct PyFrame {
    struct Borrowed {
        py::object object;
        OwnedColumn owner;
    };

    eval::Frame frame;
    std::forward_list<Borrowed> borrowed{};
};

}  // namespace chanfast::python

CHANFAST_BOXED(chanfast::python::PyFrame, "_Frame");
CHANFAST_BOXED(chanfast::eval::Reader, "_Reader");

namespace chanfast::python {
namespace {

using eval::Answer;
using eval::Frame;
using eval::Reader;
using eval::Type;
using Names = std::vector<std::string>;
using Numbers = std::vector<std::int64_t>;
using SharedJob = std::shared_ptr<eval::Job>;

template <class Enum>
Enum with_key(std::span<const std::string_view> keys, std::string_view key) {
    if (const auto member = find_key<Enum>(keys, key)) return *member;
    throw Error(Errc::BadArgument, quote(key) + " is not " + list_keys(keys));
}

eval::Form to_form(std::string_view key) {
    constexpr auto kKeys = std::to_array<std::string_view>({"table", "array", "json", "text"});
    return static_cast<eval::Form>(1 << with_key<int>(kKeys, key));
}

template <class Work>
auto off_the_gil(const Work& work) {
    const WithoutGil released;
    return work();
}

template <class Item>
py::bytes bytes_of(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

/// Its columns are empty until they are put. The first row has the number `before + base`.
PyFrame new_frame(const Names& names, std::size_t rows, std::int64_t before, std::int64_t base) {
    Frame frame;
    frame.rows = rows;
    frame.before = before;
    frame.places = {before + base};
    for (const std::string& name : names) frame.columns.push_back({name, {}, {.rows = rows}});
    return {std::move(frame)};
}

/// `data` is an array, Arrow's capsules, or a list of None, text, and bytes that are JSON. An index
/// past the last column adds one.
void put_column(PyFrame& self, std::size_t index, const std::string& name, const py::object& data) {
    Frame& frame = self.frame;
    if (index == frame.columns.size()) frame.columns.push_back({name});
    eval::Input& input = frame.columns.at(index);
    auto& [object, owner] = self.borrowed.emplace_front();
    object = data;
    if (!PyList_Check(data.ptr())) {
        input.column = owner.read(data, name, true);
        if (input.column.rows != frame.rows) throw py::index_error("the column has other rows");
        return;
    }
    frame.show_cells(input);
    for (std::size_t row = 0; row < frame.rows; ++row) {
        const py::object cell = py::reinterpret_borrow<py::list>(data)[row];
        frame.try_row(row, [&] {
            if (is_text(cell)) {
                input.cells[row] = to_text(cell, "a cell");
            } else if (!cell.is_none()) {
                input.cells[row] = batch::Json{cell.cast<std::string_view>()};
            }
        });
    }
}

/// A letter for each kind of value in a column of JSON: text, flag, short integer, or any other.
std::string kinds_of(const PyFrame& self, std::size_t index) {
    constexpr std::size_t kSafeDigits = 15;
    std::string kinds;
    for (const batch::Cell& cell : self.frame.columns.at(index).cells) {
        char kind = 's';
        if (const auto* json = cell.as<batch::Json>()) {
            const bool is_whole =
                json->text.find_first_not_of("-0123456789") == std::string_view::npos;
            kind = json->text[0] == 't' || json->text[0] == 'f'   ? 'b'
                   : is_whole && json->text.size() <= kSafeDigits ? 'i'
                                                                  : 'j';
        }
        if (!eval::is_missing(cell) && kinds.find(kind) == std::string::npos) kinds += kind;
    }
    return kinds;
}

/// What `spell(out, row)` writes for each row, or None where it gives false.
template <class Spell>
py::list spelled_rows(std::size_t rows, const Spell& spell) {
    py::list texts;
    for (std::size_t row = 0; row < rows; ++row) {
        eval::Output out;
        texts.append(spell(out << ' ', row) ? py::object(py::str(out.text().substr(1)))
                                            : py::none());
    }
    return texts;
}

py::list texts_of(const PyFrame& self, std::size_t index) {
    const batch::Column& column = self.frame.columns.at(index).column;
    return spelled_rows(self.frame.rows,
                        [&](auto& out, auto row) { return spell_plainly(out, column, row); });
}

const Answer& answer_named(const Frame& frame, std::string_view name) {
    const auto found =
        std::ranges::find(frame.answers, name, [](auto& each) { return each.field.name; });
    if (found == frame.answers.end() || !found->wanted) throw py::key_error(std::string(name));
    return *found;
}

/// For NumPy: which rows have the answer, and then its texts, its counts, or else 64-bit numbers.
py::tuple plain_answer(const PyFrame& self, std::string_view name, const Names& house_keys) {
    const Answer& answer = answer_named(self.frame, name);
    const std::size_t rows = answer.states.size();
    std::vector<std::uint8_t> given(rows);
    Numbers numbers(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        given[row] = answer.has(row) ? 1 : 0;
        numbers[row] = answer.number(row);
    }
    py::object values = bytes_of(numbers);
    if (answer.field.type == Type::Call)
        values = py::bytes(write_counts(self.frame, answer, house_keys).text());
    if (answer.field.type >= Type::Text) {
        values = spelled_rows(rows, [&](auto& out, auto row) {
            if (answer.has(row)) spell_plainly(out, self.frame, answer, row);
            return true;
        });
    }
    return py::make_tuple(bytes_of(given), values);
}

template <class Struct>
py::capsule new_capsule(const char* name) {
    return {new Struct{}, name, [](void* held) {
                const std::unique_ptr<Struct> own(static_cast<Struct*>(held));
                if (own->release != nullptr) own->release(own.get());
            }};
}

py::tuple arrow_of(const PyFrame& self, const std::vector<std::size_t>& texts, const Names& named,
                   const Names& house_keys, bool views) {
    const py::capsule schema = new_capsule<batch::arrow::Schema>("arrow_schema");
    const py::capsule data = new_capsule<batch::arrow::Data>("arrow_array");
    auto& type = *schema.get_pointer<batch::arrow::Schema>();
    auto& values = *data.get_pointer<batch::arrow::Data>();
    off_the_gil([&] { write_arrow(self.frame, texts, named, house_keys, views, type, values); });
    return py::make_tuple(schema, data);
}

/// Fills an array of objects, which has a None for each row of these frames.
void fill_objects(const py::array& out, const py::list& frames, std::string_view name,
                  const Names& house_keys) {
    const std::span slots(static_cast<PyObject**>(const_cast<void*>(out.data())),
                          static_cast<std::size_t>(out.size()));
    if (out.dtype().kind() != 'O' || (out.flags() & py::array::c_style) == 0)
        throw py::type_error("not objects");
    // The collector would walk the new lists again and again, and they cannot be in a cycle yet.
    const std::unique_ptr<void, void (*)(void*)> paused(PyGC_Disable() != 0 ? out.ptr() : nullptr,
                                                        [](void*) { PyGC_Enable(); });
    ObjectMaker make(slots.size(), house_keys);
    auto slot = slots.begin();
    for (const py::handle each : frames) {
        const Frame& frame = unbox<PyFrame>(each)->frame;
        const Answer& answer = answer_named(frame, name);
        for (std::size_t row = 0; row < answer.states.size() && slot != slots.end();
             ++row, ++slot) {
            if (answer.has(row))
                Py_XDECREF(std::exchange(*slot, make(frame, answer, row).release().ptr()));
        }
    }
}

template <class... Arguments>
auto as_bytes(eval::Output (*write)(const Frame&, Arguments...)) {
    return [=](const PyFrame& self, Arguments... more) {
        return py::bytes(off_the_gil([&] { return write(self.frame, more...); }).text());
    };
}

void bind_frame(py::module_& module) {
    BoxedClass<PyFrame>(module, "chanfast._core._Frame", "Some rows, and then their answers.")
        .init(new_frame)
        .def("__len__", [](const PyFrame& self) { return self.frame.rows; })
        .def("put", put_column)
        .def("kinds", kinds_of)
        .def("texts", texts_of)
        .property("places", [](const PyFrame& self) { return self.frame.places; })
        .property("names",
                  [](const PyFrame& self) {
                      py::list names;
                      for (const eval::Input& input : self.frame.columns) names.append(input.name);
                      return names;
                  })
        .property("origins", [](const PyFrame& self) { return bytes_of(self.frame.origins); })
        .property("findings", [](const PyFrame& self) { return self.frame.findings; })
        .def("problems",
             [](const PyFrame& self) -> py::object {
                 const Frame& frame = self.frame;
                 if (frame.problems.empty()) return py::none();
                 const auto& [row, first] = *frame.problems.begin();
                 return py::make_tuple(frame.problems.size(),
                                       frame.before + static_cast<std::int64_t>(row),
                                       key_of(first.code), frame.message(row));
             })
        .def("plain_answer", plain_answer)
        .def("arrow", arrow_of)
        .def("delimited", as_bytes(eval::write_delimited))
        .def("json_lines", as_bytes(eval::write_json_lines))
        .def("lines", as_bytes(eval::write_lines));
    module.def("_header_line", [](const Names& labels, char delimiter) {
        return py::bytes(eval::write_header(labels, delimiter).text());
    });
    module.def("_fill_objects", fill_objects);
}

void bind_reader(py::module_& module) {
    using SheetRow = std::vector<std::tuple<std::string, bool, std::string>>;
    BoxedClass<Reader>(module, "chanfast._core._Reader", "Cuts UTF-8 into frames.")
        .init([](std::string_view syntax, Names names, char delimiter, std::int64_t header,
                 std::string_view key) {
            constexpr auto kKeys = std::to_array<std::string_view>(
                {"text", "delimited", "sheet", "lines", "document"});
            return Reader(with_key<eval::Syntax>(kKeys, syntax), std::move(names), delimiter,
                          header, key);
        })
        .def("feed", [](Reader& self, std::optional<std::string_view> data) { self.feed(data); })
        .def("cut", [](Reader& self, const std::string& why) { self.cut(why); })
        .def("add_row",
             [](Reader& self, std::int64_t number, const SheetRow& row) {
                 std::vector<Reader::SheetCell> cells;
                 for (const auto& [text, is_json, flaw] : row)
                     cells.push_back({text, is_json, flaw});
                 self.add_row(number, std::move(cells));
             })
        .def("take",
             [](Reader& self) {
                 Frame frame = off_the_gil([&] { return self.take(); });
                 return frame.rows != 0 ? box(PyFrame{std::move(frame)}) : py::none();
             })
        .property("line", [](const Reader& self) { return self.line(); })
        .property("doubts", [](const Reader& self) { return self.doubts(); });
}

void bind_job(py::module_& module) {
    BoxedClass<SharedJob>(module, "chanfast._core._Job",
                          "Answers the rows of frames, on one thread.")
        .def_static(
            "judge",
            [](const Rules& rules, std::map<std::string, std::string> columns,
               const Numbers& numbers, std::int64_t padding, bool audit,
               bool only_wrong) -> SharedJob {
                return eval::make_judge({rules, std::move(columns),
                                         eval::Numbering(numbers, padding), audit, only_wrong});
            })
        .def_static("replayer",
                    [](const Numbers& numbers, std::int64_t padding, bool moves) -> SharedJob {
                        return eval::make_replayer(eval::Numbering(numbers, padding), moves);
                    })
        .def("role_of",
             [](const SharedJob& self, std::string_view name) { return self->role_of(name); })
        .def("keeps",
             [](const SharedJob& self, std::string_view name) { return self->keeps(name); })
        .def("fields",
             [](const SharedJob& self, std::string_view form) {
                 py::list fields;
                 for (const auto& [name, type, forms, needs] : self->fields()) {
                     if ((forms & to_form(form)) == 0) continue;
                     fields.append(
                         py::make_tuple(name, eval::kTypes[static_cast<std::size_t>(type)], needs));
                 }
                 return fields;
             })
        .def("house_keys", [](const SharedJob& self,
                              const PyFrame& rows) { return self->house_keys(rows.frame); })
        .def("run", [](const SharedJob& self, PyFrame& rows, std::string_view form, Names answers,
                       bool brief, bool keep_going, std::string file) {
            const eval::Order order{to_form(form), std::move(answers), brief, keep_going};
            rows.frame.file = std::move(file);
            off_the_gil([&] { self->run(rows.frame, order); });
        });
}

/// The id of each number, or -1 for one that is no card's.
py::array_t<std::int16_t> card_ids(const py::array_t<std::int64_t, py::array::c_style>& given,
                                   const Numbers& numbers, std::int64_t padding) {
    const eval::Numbering numbering(numbers, padding);
    py::array_t<std::int16_t> ids(given.size());
    std::transform(given.data(), given.data() + given.size(), ids.mutable_data(), [&](auto number) {
        const std::optional<Card> card = numbering.find(number);
        return static_cast<std::int16_t>(card ? id_of(*card) : -1);
    });
    return ids;
}

}  // namespace

void bind_eval(py::module_& module) {
    module.def("_plain_name", eval::plain_name);
    module.def("_thread_count", [](py::handle threads) {
        const unsigned count = to_threads(threads);
        return count != 0 ? count : usable_cores();
    });
    module.def("_card_ids", card_ids);
    module.def("_read_hand", [](py::handle text, const Numbers& numbers) {
        return eval::hand_in(to_text(text, "a hand"), eval::Numbering(numbers));
    });
    module.def("_read_card", [](py::handle text, const Numbers& numbers) {
        const Card card = eval::card_in(to_text(text, "a card"), eval::Numbering(numbers));
        return card == Card::None ? py::none() : enums().cards[card];
    });
    bind_frame(module);
    bind_reader(module);
    bind_job(module);
}

}  // namespace chanfast::python
