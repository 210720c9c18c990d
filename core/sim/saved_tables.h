// The container of a saved game: named tables of records, with a version and a checksum. docs/saved-games.md has its
// layout. Records are matched by the names of their parts, so a release can add a table or a part, and still read what
// an earlier one wrote.

#pragma once

#include <map>
#include <span>
#include <stdexcept>

#include "core/base/record_layout.h"

namespace covey {

/// Why some bytes are not a saved game that can be loaded, in words for a user.
struct SaveFault : std::runtime_error {
    using std::runtime_error::runtime_error;

    static SaveFault damaged(std::string_view what) {
        return SaveFault{"the saved game is damaged: " + std::string(what.substr(0, 200)) + " is not as it can be"};
    }
};

/// What the numbers that are positions must be below.
struct DomainSizes {
    std::size_t entities = 0;
    std::size_t states = 0;
};

class TableWriter {
public:
    /// An empty table is left out. It throws a SaveFault for a number that a TableReader would refuse.
    void put(std::string_view name, const RecordLayout& layout, std::span<const std::byte> rows);
    template <class T>
    void put(std::string_view name, std::span<const T> rows) {
        put(name, layoutOf<T>(), std::as_bytes(rows));
    }
    template <class T>
    void put(std::string_view name, const std::vector<T>& rows) {
        put(name, std::span(rows));
    }
    template <class T>
    void putOne(std::string_view name, const T& row) {
        put(name, std::span(&row, 1));
    }
    void putText(std::string_view name, std::string_view text) {
        put(name, layoutOf<std::uint8_t>(), std::as_bytes(std::span(text)));
    }

    std::string bytes() const;

private:
    std::vector<const RecordLayout*> layouts_;
    std::string tables_;
};

/// Each of its functions throws a SaveFault.
class TableReader {
public:
    /// The bytes must outlive it.
    explicit TableReader(std::string_view bytes);

    /// 0 if there is no such table.
    std::size_t rowsOf(std::string_view name) const;
    /// The table must have as many rows as `rows` holds, or none. Parts that it lacks keep the values that they have.
    void read(std::string_view name, const RecordLayout& layout, std::span<std::byte> rows, DomainSizes sizes) const;
    template <class T>
    std::vector<T> list(std::string_view name, DomainSizes sizes = {}) const {
        std::vector<T> rows(rowsThatFit(name, sizeof(T)));
        read(name, layoutOf<T>(), std::as_writable_bytes(std::span(rows)), sizes);
        return rows;
    }
    /// The table must be there.
    template <class T>
    T one(std::string_view name, DomainSizes sizes = {}) const {
        if (rowsOf(name) != 1) throw SaveFault::damaged(name);
        return list<T>(name, sizes).front();
    }
    std::string_view text(std::string_view name) const;
    /// The names that begin with this, in order.
    std::vector<std::string_view> namesUnder(std::string_view prefix) const;

private:
    struct Stored {
        std::size_t layout = 0;
        std::string_view rows;
    };

    /// As `rowsOf`, but it refuses rows that would take far more memory than their bytes do.
    std::size_t rowsThatFit(std::string_view name, std::size_t rowBytes) const;

    std::vector<RecordLayout> layouts_;
    std::map<std::string_view, Stored> tables_;
};

/// Writes the length and the checksum that the rest of the bytes call for, if they are long enough to have them.
void sealSavedGame(std::string& bytes);

}  // namespace covey
