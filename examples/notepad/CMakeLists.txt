cmake_minimum_required(VERSION 3.22)
project(notepad VERSION 1.2.0 LANGUAGES CXX)

option(NOTEPAD_REGRESSION "Break View > Reset Zoom, to give dart-ci something to find" OFF)

find_package(QT NAMES Qt6 Qt5 REQUIRED COMPONENTS Widgets)
find_package(Qt${QT_VERSION_MAJOR} REQUIRED COMPONENTS Widgets)

add_executable(notepad src/find_dialog.cpp src/main.cpp src/main_window.cpp src/text_file.cpp)
target_compile_features(notepad PRIVATE cxx_std_20)
target_compile_options(notepad PRIVATE -Wall -Wextra)
target_compile_definitions(notepad PRIVATE NOTEPAD_VERSION="${PROJECT_VERSION}"
                                           $<$<BOOL:${NOTEPAD_REGRESSION}>:NOTEPAD_REGRESSION>)
target_link_libraries(notepad PRIVATE Qt${QT_VERSION_MAJOR}::Widgets)
