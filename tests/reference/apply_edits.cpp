// Usage: rowsmith-apply-edits FILE OUT
// Applies the edits on standard input, one a line, and saves. Fails if the file's pool is kept rather than rebuilt.
//
//     set ROW COLUMN TEXT | sample ROW NAME=TEXT | insert AT | duplicate ROW AT | delete ROW COUNT

#include "core/bytes/error.h"
#include "core/formats/table_file.h"

#include <iostream>
#include <numeric>
#include <sstream>

namespace rowsmith {
namespace {

void perform(const std::string& line, EditBuilder& edit)
{
    std::istringstream words(line);
    std::string verb;
    std::size_t row = 0;
    std::size_t number = 0;
    words >> verb >> row;
    if (verb == "sample") {
        std::string name;
        std::string text;
        std::getline(words.ignore(), name, '=') >> text;
        edit.setNamed(row, name, text);
        return;
    }
    words >> number;
    if (verb == "set") {
        std::string text;
        std::getline(words.ignore(), text);
        edit.setText({row, number}, text);
    } else if (verb == "insert") {
        edit.insertRows(row, 1);
    } else if (verb == "duplicate") {
        edit.duplicateRows({&row, 1}, number);
    } else if (verb == "delete") {
        std::vector<std::size_t> rows(number);
        std::iota(rows.begin(), rows.end(), row);
        edit.removeRows(rows);
    } else {
        throw Error("unknown edit " + inQuotes(line));
    }
}

void run(const QString& path, const QString& output)
{
    TableFile file = TableFile::open(path);
    if (const std::shared_ptr<const PoolPlan> pool = file.encode().pool(); pool && pool->kept) {
        throw Error(pool->explanation);
    }
    for (std::string line; std::getline(std::cin, line);) {
        file.apply(file.prepare([&](EditBuilder& edit) { perform(line, edit); }));
    }
    file.save(output);
}

} // namespace
} // namespace rowsmith

int main(int argc, char** argv)
{
    try {
        if (argc != 3) {
            throw rowsmith::Error("usage: rowsmith-apply-edits FILE OUT");
        }
        rowsmith::run(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
