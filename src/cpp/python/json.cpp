#include "python/json.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "python/convert.hpp"
#include "python/gil.hpp"

namespace chanfast::python {
namespace {

class Converter {
public:
    json::Value convert(py::handle object, int depth) {
        spend(2);
        if (object.is_none()) return {nullptr};
        if (is_text(object)) return {text(object)};
        if (is_bool(object)) return {to_flag(object, "a value")};
        if (is_mapping(object)) return {members(object, within(depth))};
        if (PyList_Check(object.ptr()) || PyTuple_Check(object.ptr()))
            return {items(object, within(depth))};
        if (is_integer(object) && PySequence_Check(object.ptr()) == 0) {
            return integer(object);
        }
        if (PyFloat_Check(object.ptr()) && std::isfinite(PyFloat_AsDouble(object.ptr()))) {
            return {json::Other{py::repr(py::float_(PyFloat_AsDouble(object.ptr()))),
                                json::Other::Kind::Real}};
        }
        const std::string what = PyFloat_Check(object.ptr()) ? py::repr(object).cast<std::string>()
                                                             : std::string("a value of type ") +
                                                                   Py_TYPE(object.ptr())->tp_name;
        throw Error(Errc::WrongType, "JSON cannot hold " + what);
    }

private:
    static int within(int depth) {
        if (depth >= json::kMaxDepth)
            throw Error(Errc::TooLarge, "the data is " + json::too_deep());
        return depth + 1;
    }

    static json::Value integer(py::handle object) {
        constexpr int kMostBits = 1024;
        using Limits = std::numeric_limits<std::int64_t>;
        const std::int64_t nearest = to_integer(object, "a value");
        if (nearest != Limits::min() && nearest != Limits::max()) return {nearest};
        const py::int_ whole(py::reinterpret_borrow<py::object>(object));
        if (whole.attr("bit_length")().cast<std::int64_t>() > kMostBits) return {nearest};
        return {json::Other{py::str(whole), json::Other::Kind::Huge}};
    }

    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > json::kMaxBytes) {
            throw Error(Errc::TooLarge, "the data is over " + std::to_string(json::kMaxBytes) +
                                            " bytes long as JSON");
        }
    }

    std::string text(py::handle object) {
        const std::string_view view = to_text(object, "a value");
        spend(view.size());
        return std::string(view);
    }

    json::Object members(py::handle mapping, int depth) {
        json::Object out;
        for (const py::handle key : mapping) {
            if (!is_text(key)) {
                throw Error(Errc::WrongType,
                            std::string("keys must be text, not ") + Py_TYPE(key.ptr())->tp_name);
            }
            const std::string name = text(key);
            try {
                out.push_back({name, convert(py::object(mapping[key]), depth)});
            } catch (const Error& error) {
                if (error.code != Errc::WrongType) throw;
                const std::string shown = quote(name);
                throw error.at(shown.substr(1, shown.size() - 2));
            }
        }
        return out;
    }

    json::Array items(py::handle sequence, int depth) {
        json::Array out;
        for (const py::handle item : sequence) out.push_back(convert(item, depth));
        return out;
    }

    std::size_t spent_ = 0;
};

/// Views and events use the same few keys and words again and again, so recent ones are kept.
/// Without the GIL, threads would lose more by sharing them.
py::object shared_string(std::string_view text) {
    struct Slot {
        std::string text;
        py::handle object;
    };
    constexpr std::size_t kLongestKept = 24;
    if (!kHasGil || text.size() > kLongestKept) return py::str(text);

    static std::array<Slot, 1024> slots;
    Slot& slot = slots[std::hash<std::string_view>{}(text) % slots.size()];
    if (!slot.object || slot.text != text) {
        py::str fresh(text);
        slot.text = text;
        std::exchange(slot.object, fresh.release()).dec_ref();
    }
    return py::reinterpret_borrow<py::object>(slot.object);
}

}  // namespace

json::Value to_json(py::handle object) { return Converter().convert(object, 0); }

json::Writer& ObjectWriter::key(std::string_view name) {
    key_ = shared_string(name);
    return *this;
}

void ObjectWriter::string(std::string_view value) { put(shared_string(value)); }

void ObjectWriter::number(std::string_view text) {
    const py::str written(text);
    put(text.find_first_of(".eE") == std::string_view::npos ? py::object(py::int_(written))
                                                            : py::float_(written));
}

void ObjectWriter::put(const py::object& value) {
    if (open_.empty()) {
        result_ = value;
        return;
    }
    PyObject* container = open_.back().ptr();
    const int status = PyList_CheckExact(container)
                           ? PyList_Append(container, value.ptr())
                           : PyDict_SetItem(container, key_.ptr(), value.ptr());
    if (status != 0) throw py::error_already_set();
}

void ObjectWriter::open(const py::object& container) {
    put(container);
    open_.push_back(container);
}

}  // namespace chanfast::python
