"""The attribution that the licence of each System Reference Document asks for."""

SRD_CREDITS = (
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards "
    "of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "The material of both has been changed: errors in its figures and text were corrected, and it "
    "was laid out anew.",
)
