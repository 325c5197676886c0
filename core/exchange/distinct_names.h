#pragma once

#include <QString>

#include <map>
#include <string>

namespace rowsmith {

/// Hands out names that differ by more than letter case, as those of SQL and of many disks must.
class DistinctNames {
public:
    bool isTaken(const std::string& name) const { return lastNumbers_.contains(keyOf(name)); }

    /// `wanted`, or if that is taken, the first free one of `wanted_2`, `wanted_3`…
    std::string take(const std::string& wanted)
    {
        std::string name = wanted;
        while (!lastNumbers_.try_emplace(keyOf(name), 1).second) {
            name = wanted + '_' + std::to_string(++lastNumbers_[keyOf(wanted)]);
        }
        return name;
    }

private:
    static QString keyOf(const std::string& name) { return QString::fromStdString(name).toLower(); }

    std::map<QString, int> lastNumbers_;
};

} // namespace rowsmith
