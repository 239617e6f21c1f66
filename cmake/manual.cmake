# Writes the manual pages from the programs' own --help, so that the two cannot differ.
# cmake -DLOVASZ=... -DVERIFY=... -DVERSION=... -DOUT=DIR -P manual.cmake

function(write_page name summary)
  execute_process(COMMAND ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  string(REPLACE "á" "\\('a" help "${help}")
  string(REPLACE "\n." "\n\\&." help "${help}")
  string(TOUPPER ${name} title)
  file(WRITE ${OUT}/${name}.1
    ".TH ${title} 1 \"\" \"lovasz ${VERSION}\"\n.SH NAME\n${name} \\- ${summary}\n.SH DESCRIPTION\n.nf\n${help}.fi\n"
    ".SH SEE ALSO\n.BR lovasz (1),\n.BR lovasz\\-verify (1),\nand the manual in share/doc/lovasz.\n")
  file(ARCHIVE_CREATE OUTPUT ${OUT}/${name}.1.gz PATHS ${OUT}/${name}.1 FORMAT raw COMPRESSION GZip)
  file(REMOVE ${OUT}/${name}.1)
endfunction()

write_page(lovasz "exact verification for the Lov\\('asz hinge" ${LOVASZ})
write_page(lovasz-verify "check a certificate that lovasz wrote" ${VERIFY})

execute_process(COMMAND ${LOVASZ} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n  [a-z]+ " commands "${help}")
foreach(command IN LISTS commands)
  string(STRIP ${command} command)
  if(NOT command STREQUAL "verify")
    write_page(lovasz-${command} "the ${command} command of lovasz" ${LOVASZ} ${command})
  endif()
endforeach()
