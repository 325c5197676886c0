# Run by CPack on the staged files. Debian wants a changelog in its own format, and that and the man pages compressed.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/rowsmith/changelog "rowsmith (${CPACK_PACKAGE_VERSION}) bookworm; urgency=medium

  * The changes are listed in CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")
file(CHMOD ${share}/doc/rowsmith/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${share}/doc/rowsmith/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
