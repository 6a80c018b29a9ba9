// The engine's JSON as Python's dicts and lists, with no text in between.
#pragma once

#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "python/boxed.hpp"

namespace chanfast::python {

/// Throws WrongType for what JSON cannot hold, and TooLarge for data that, as text, would be past
/// the JSON reader's limits.
json::Value to_json(py::handle object);

class ObjectWriter final : public json::Writer {
public:
    py::object take() { return std::move(result_); }

    void begin_object() override { open(py::dict()); }
    void end_object() override { open_.pop_back(); }
    void begin_array() override { open(py::list()); }
    void end_array() override { open_.pop_back(); }
    Writer& key(std::string_view name) override;

    void null() override { put(py::none()); }
    void boolean(bool value) override { put(py::bool_(value)); }
    void integer(std::int64_t value) override { put(py::int_(value)); }
    void string(std::string_view value) override;
    void number(std::string_view text) override;

private:
    void put(const py::object& value);
    void open(const py::object& container);

    py::object result_;
    py::object key_;
    std::vector<py::handle> open_;
};

/// What `write(writer, arguments...)` writes, as a Python object.
template <class Write, class... Arguments>
py::object written(const Write& write, const Arguments&... arguments) {
    ObjectWriter out;
    write(out, arguments...);
    return out.take();
}

}  // namespace chanfast::python
