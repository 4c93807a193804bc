#pragma once

#include <QString>

// Both use UTF-8, and throw std::runtime_error with the reason for a failure.
QString read_text_file(const QString& path);
void write_text_file(const QString& path, const QString& text);
