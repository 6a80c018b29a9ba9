#include "base/json.hpp"

#include <algorithm>
#include <limits>

#include "base/utf8.hpp"

namespace chanfast::json {
namespace {

std::string describe(const Value& value) {
    if (const auto* other = std::get_if<Other>(&value.data)) {
        return (other->kind == Other::Kind::Real ? "the float " : "") + quote(other->text);
    }
    if (value.is<std::string>()) return "the text " + quote(std::get<std::string>(value.data));
    if (value.is<bool>()) return std::get<bool>(value.data) ? "true" : "false";
    if (value.is<std::int64_t>()) return quote_number(std::get<std::int64_t>(value.data));
    return value.is<Array>() ? "a list" : value.is<Object>() ? "a mapping" : "null";
}

template <class T>
const T& expect(const Value& value, std::string_view place, const char* wanted) {
    if (const T* held = std::get_if<T>(&value.data)) return *held;
    throw Error(Errc::WrongType,
                std::string(place) + " must be " + wanted + ", not " + describe(value));
}

}  // namespace

bool Value::boolean(std::string_view place) const {
    return expect<bool>(*this, place, "true or false");
}
std::int64_t Value::integer(std::string_view place) const {
    if (const auto* other = std::get_if<Other>(&data);
        other != nullptr && other->kind == Other::Kind::Huge) {
        using Limits = std::numeric_limits<std::int64_t>;
        return other->text.starts_with('-') ? Limits::min() : Limits::max();
    }
    return expect<std::int64_t>(*this, place, "a whole number");
}
const std::string& Value::string(std::string_view place) const {
    return expect<std::string>(*this, place, "text");
}
const Array& Value::array(std::string_view place) const {
    return expect<Array>(*this, place, "a list");
}
const Object& Value::object(std::string_view place) const {
    return expect<Object>(*this, place, "a mapping");
}

const Value* find(const Object& object, std::string_view key) {
    const auto found = std::ranges::find(object, key, &Member::key);
    return found == object.end() ? nullptr : &found->value;
}

void write(Writer& out, const Value& value) {
    if (const auto* members = std::get_if<Object>(&value.data)) {
        out.begin_object();
        for (const auto& [key, member] : *members) write(out.key(key), member);
        out.end_object();
    } else if (const auto* items = std::get_if<Array>(&value.data)) {
        out.begin_array();
        for (const Value& item : *items) write(out, item);
        out.end_array();
    } else if (const auto* text = std::get_if<std::string>(&value.data)) {
        out.string(*text);
    } else if (const auto* integer = std::get_if<std::int64_t>(&value.data)) {
        out.integer(*integer);
    } else if (const auto* flag = std::get_if<bool>(&value.data)) {
        out.boolean(*flag);
    } else if (const auto* other = std::get_if<Other>(&value.data)) {
        out.number(other->text);
    } else {
        out.null();
    }
}

void TextWriter::grow(std::size_t size) {
    const auto written = static_cast<std::size_t>(next_ - text_.data());
    text_.resize(std::max({written + size, 2 * written, text_.capacity()}));
    next_ = text_.data() + written;
    end_ = text_.data() + text_.size();
}

void TextWriter::long_integer(std::int64_t value) { number(std::to_string(value)); }

TextWriter& TextWriter::key(std::string_view name) {
    string(name);
    close(':');
    needs_comma_ = false;
    return *this;
}

void TextWriter::string(std::string_view value) {
    const auto is_plain = [this](char c) {
        const auto byte = static_cast<unsigned char>(c);
        return byte >= ' ' && c != '"' && c != '\\' && (byte < 0x80 || !ascii_);
    };
    if (std::ranges::all_of(value, is_plain)) {
        word(value);
        return;
    }
    char* at = start(2 + (6 * value.size()));
    const auto escape = [&at](char32_t unit) {
        *at++ = '\\';
        *at++ = 'u';
        for (int shift = 12; shift >= 0; shift -= 4)
            *at++ = "0123456789abcdef"[(unit >> shift) & 15];
    };
    *at++ = '"';
    while (!value.empty()) {
        const char first = value.front();
        if (is_plain(first) || first == '"' || first == '\\') {
            if (!is_plain(first)) *at++ = '\\';
            *at++ = first;
            value.remove_prefix(1);
        } else if (const char32_t c = utf8::take(value); c < 0x10000) {
            escape(c);
        } else {
            escape(0xD7C0 + (c >> 10));
            escape(0xDC00 + (c & 0x3FF));
        }
    }
    *at++ = '"';
    finish(at, true);
}

}  // namespace chanfast::json
