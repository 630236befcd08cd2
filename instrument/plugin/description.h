// How generated C tells the compiler's plug-in what the user wrote. The text is the value of one constant,
// which the plug-in removes. Each function is followed by its variables.
#pragma once

#include <istream>
#include <string>

namespace gradus::instrument::plugin {

inline constexpr const char* description_name = "gradus_description";

/// Another lists the objects of static duration, whose types in C may include a gap. Each line has a name, a
/// size, and 1 for a constant or else 0.
inline constexpr const char* statics_name = "gradus_statics";

struct Record {
    enum Kind : char {
        Function = 'f',
        Local = 'l',
        Pointer = 'p', ///< A local that the generated variable points to.
        Static = 's',
    };
    char kind = Function;
    std::string name, source_name;
    unsigned line = 0;
    unsigned last_line = 0; ///< Of a local's scope.
    unsigned position = 0;  ///< Among the parameters, from 1; or 0.
};

inline std::ostream& operator<<(std::ostream& out, const Record& record) {
    return out << record.kind << ' ' << record.name << ' ' << record.source_name << ' ' << record.line << ' '
               << record.last_line << ' ' << record.position << '\n';
}

inline std::istream& operator>>(std::istream& in, Record& record) {
    return in >> record.kind >> record.name >> record.source_name >> record.line >> record.last_line >>
           record.position;
}

} // namespace gradus::instrument::plugin
