// Starts a program of the runtime that lies beside it. Named NAME.run, it plays NAME.covey.json; otherwise it runs the
// program of its own name. It is not a script, because file managers open those as text.

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

/// The loader reads $ORIGIN as the program's folder. So that folder's name may hold a colon, and the system's programs,
/// such as ffmpeg, do not get our libraries.
std::string libraryPath(const fs::path& runtime) {
    std::string path = "$ORIGIN/../libraries";
    std::error_code error;
    for (const fs::path& spare : fs::directory_iterator(runtime / "spares", error))
        if (!dlopen(spare.filename().c_str(), RTLD_LAZY)) path += ":$ORIGIN/../spares/" + spare.filename().string();
    return path;
}

// NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
void setEnvironment(const fs::path& runtime) {
    const char* inherited = std::getenv("LD_LIBRARY_PATH");
    const std::string path = libraryPath(runtime) + (inherited && *inherited ? std::string(":") + inherited : "");
    setenv("LD_LIBRARY_PATH", path.c_str(), 1);
    // These are meant for the computer's own Qt.
    for (const char* name : {"QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QML_IMPORT_PATH", "QML2_IMPORT_PATH"})
        unsetenv(name);
    setenv("QT_QPA_PLATFORM", "xcb", 1);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

int main(int argc, char** argv) {
    std::error_code error;
    const fs::path self = fs::read_symlink("/proc/self/exe", error);
    const fs::path runtime = self.parent_path() / "runtime";
    const bool playsScene = self.extension() == ".run";
    std::string program = runtime / "bin" / (playsScene ? "covey-player" : self.filename());
    std::string scene = fs::path(self).replace_extension(".covey.json");

    std::vector<char*> arguments{program.data()};
    if (playsScene) arguments.push_back(scene.data());
    arguments.insert(arguments.end(), argv + 1, argv + argc + 1);
    setEnvironment(runtime);
    execv(program.c_str(), arguments.data());
    std::perror(("error: keep this file beside its folder \"runtime\"; cannot start " + program).c_str());
    return 1;
}
